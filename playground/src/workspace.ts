/** Which program or file is on show, and the menu that picks it. */
import { byId, el, enable, fill, onPress } from "./dom.js";
import { type Execution, showStatus } from "./execution.js";
import * as library from "./library.js";
import { dismissNotice, notify } from "./notice.js";
import type { CodePane } from "./panes/code.js";
import type { ConsolePane } from "./panes/console.js";
import { ReportPane } from "./panes/report.js";
import { recall, remember } from "./storage.js";
import { byteSize, excerpt } from "./text.js";
import { tools } from "./workers.js";

const FIRST_EXAMPLE = "mandelbrot.casm";
const SAVE_DELAY = 300;
const READING_DELAY = 200;
/** Values in the menu that no program's name can equal, since a file's name has no slash. */
const NEW = "/new";
const FILE = "/file";

export class Workspace {
  /** The program in the editor. It waits there while a file is on show. */
  private name = "";
  private file: { name: string; runs: boolean } | undefined;
  private saving: ReturnType<typeof setTimeout> | undefined;
  /** Counts changes of what is on show, so that a file that is slow to read cannot replace a later choice. */
  private openings = 0;
  private readonly menu = byId<HTMLSelectElement>("programs");
  private readonly report = new ReportPane(() => this.closeFile());

  constructor(
    private readonly code: CodePane,
    private readonly console: ConsolePane,
    private readonly execution: Execution,
  ) {
    this.menu.addEventListener("change", () => {
      if (this.menu.value === NEW) this.add("untitled.casm", library.draftOf(library.NEW_SOURCE));
      else this.open(this.menu.value);
    });
    onPress("discard", () => this.discard());
    document.addEventListener("visibilitychange", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.save();
      if (library.hasUnsaved()) event.preventDefault();
    });
  }

  get draft(): library.Draft {
    return { source: this.code.editor.text, ...this.console.input };
  }

  /** Opens a program, or else the first example. By default it is the one that was open last. */
  open(wanted = recall("current") ?? FIRST_EXAMPLE): void {
    this.save();
    this.name = [wanted, FIRST_EXAMPLE, ...library.exampleNames()].find(library.find)!;
    remember("current", this.name);
    const draft = library.find(this.name)!;
    this.console.input = draft;
    this.show(undefined);
    this.code.open({ name: this.name, source: draft.source });
  }

  /** Opens a draft from elsewhere as a program of its own. */
  add(wanted: string, draft: library.Draft, note?: string): void {
    this.save();
    const name = library.nameFor(wanted, draft);
    const stored = library.save(name, draft);
    this.open(name);
    if (!stored) warnUnsaved();
    else if (note) notify("info", note);
  }

  edited(): void {
    forgetLink();
    if (this.file) return;
    this.saving ??= setTimeout(() => this.save(), SAVE_DELAY);
  }

  async openFile(file: File): Promise<void> {
    const opening = ++this.openings;
    const name = excerpt(file.name);
    const slow = setTimeout(() => opening === this.openings && notify("info", `Reading ${name}…`), READING_DELAY);
    const opened = await tools.call("openFile", file).catch((error: Error) => error);
    clearTimeout(slow);
    if (opening !== this.openings) return;
    if (opened instanceof Error) return notify("error", `Cannot open ${name}. ${opened.message}`);
    if (opened.kind === "source") return this.add(name, library.draftOf(opened.source));
    this.save();
    this.show({ name, runs: opened.kind === "executable" });
    if (opened.kind === "executable") {
      this.code.open({ name, executable: opened.content });
      this.console.input = library.draftOf("");
      showStatus("idle", `Ready to run ${name}, ${byteSize(opened.content.size)}`);
    } else {
      this.report.show(name, opened);
      if (opened.fault) showStatus("bad", `${name} is invalid`);
      else showStatus("good", `${name} is valid. Wick reads .gesb files, but does not run them`);
    }
  }

  private closeFile(): void {
    this.open(this.name);
    this.menu.focus();
  }

  private show(file: Workspace["file"]): void {
    this.openings++;
    this.file = file;
    document.body.dataset.view = !file ? "source" : file.runs ? "executable" : "report";
    document.title = `${file?.name ?? this.name} · Wick playground`;
    byId("file").hidden = !file || file.runs;
    this.console.tabs.offer("problems", !file);
    for (const id of ["download", "share"]) enable(byId(id), !file);
    forgetLink();
    dismissNotice();
    this.execution.reset();
    this.drawMenu();
  }

  private save(): void {
    if (this.saving === undefined) return;
    clearTimeout(this.saving);
    this.saving = undefined;
    const wasSaved = library.isSaved(this.name);
    const warned = library.hasUnsaved();
    if (!library.save(this.name, this.draft) && !warned) warnUnsaved();
    remember("current", this.name);
    if (wasSaved !== library.isSaved(this.name)) this.drawMenu();
  }

  private discard(): void {
    const { name } = this;
    this.save();
    if (this.file) this.closeFile();
    else if (library.isExample(name)) {
      library.discard(name);
      this.console.input = library.find(name)!;
      this.code.editor.replace(library.find(name)!.source);
      this.drawMenu();
      this.menu.focus();
    } else if (confirm(`Delete ${name} from this browser?`)) {
      library.discard(name);
      this.open(library.ownNames()[0] ?? FIRST_EXAMPLE);
      this.menu.focus();
    }
  }

  private drawMenu(): void {
    const { name, file } = this;
    const option = (value: string, label = value): HTMLElement => el("option", { value }, label);
    const example = (value: string): HTMLElement => option(value, library.isSaved(value) ? `${value} (edited)` : value);
    fill(
      this.menu,
      file && el("optgroup", { label: "Open file" }, option(FILE, file.name)),
      el("optgroup", { label: "Examples" }, ...library.exampleNames().map(example)),
      el(
        "optgroup",
        { label: "Your programs" },
        ...library.ownNames().map((own) => option(own)),
        option(NEW, "New program…"),
      ),
    );
    this.menu.value = file ? FILE : name;
    const discard = byId("discard");
    discard.hidden = !file && !library.isSaved(name);
    discard.textContent = file ? "Close file" : library.isExample(name) ? "Reset" : "Delete";
  }
}

function warnUnsaved(): void {
  notify("error", "The browser's storage is full or blocked, so this program will be lost when the page closes.");
}

/** The address holds a shared program only for as long as that is what the page shows. */
function forgetLink(): void {
  if (location.hash) history.replaceState(null, "", location.pathname + location.search);
}
