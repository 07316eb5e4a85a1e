/** Which program or file is on show. */
import { byId, enable, onPress } from "./dom.js";
import { type Draft, draftOf, sameDraft } from "./draft.js";
import type { Execution } from "./execution.js";
import { FIRST_EXAMPLE } from "./languages/index.js";
import type { LanguageId } from "./languages/language.js";
import * as library from "./library.js";
import { Menu } from "./menu.js";
import { dismissNotice, notify, warnOfLoss } from "./notice.js";
import { lastOpened, OpenProgram } from "./open-program.js";
import type { CodePane } from "./panes/code.js";
import type { ConsolePane } from "./panes/console.js";
import { ReportPane } from "./panes/report.js";
import { showStatus } from "./status.js";
import { byteSize, excerpt } from "./text.js";
import { tools } from "./workers.js";

const SAVE_DELAY = 300;
const READING_DELAY = 200;

type View = "source" | "executable" | "report";

export class Workspace {
  /** Goes up whenever what is on show is edited or replaced. */
  revision = 0;
  /** There is none while a binary file is on show. */
  private program: OpenProgram | undefined;
  private fileName = "";
  private saving: ReturnType<typeof setTimeout> | undefined;
  /** Counts changes of what is on show, so that a file that is slow to read cannot replace a later choice. */
  private openings = 0;
  private readonly report = new ReportPane(() => this.closeFile());
  private readonly menu = new Menu({
    open: (name) => this.open(name),
    create: ({ id, extension, newSource }) => this.add(`untitled${extension}`, draftOf(id, newSource)),
  });

  constructor(
    private readonly code: CodePane,
    private readonly console: ConsolePane,
    private readonly execution: Execution,
  ) {
    onPress("discard", () => this.discard());
    // A file that has a report is run in the other view, which has the console.
    onPress("run", () => document.body.dataset.view === "report" && this.turnTo("executable"));
    onPress("sections", () => this.turnTo("report"));
    addEventListener("storage", () => this.catchUp());
    // A tab that the browser has frozen misses the storage events.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.program?.leave() : this.catchUp()));
    addEventListener("blur", () => this.save());
    addEventListener("beforeunload", (event) => {
      this.program?.leave();
      if (library.namesAtRisk().length > 0) event.preventDefault();
    });
  }

  /** Only a program has one. */
  get draft(): Draft {
    return this.program!.draft;
  }

  /** Opens a program, or else the first example. By default it is the one that was open last. */
  open(wanted = lastOpened() ?? FIRST_EXAMPLE): void {
    this.leave();
    this.load(library.find(wanted) ? wanted : FIRST_EXAMPLE);
  }

  /** Opens a draft from elsewhere as a program of its own. */
  add(wanted: string, draft: Draft, note?: string): void {
    this.leave();
    this.load(library.save(library.nameFor(wanted, draft), draft));
    if (note) notify("info", note);
  }

  edited(): void {
    this.withdrawLink();
    this.saveSoon();
  }

  saveSoon(): void {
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
    if (opened.kind === "source") return this.add(name, draftOf(opened.language, opened.source));
    this.leave();
    this.fileName = name;
    const language = opened.kind === "executable" ? opened.language : opened.runsAs;
    if (language) this.loadExecutable(language, opened.content);
    this.show(opened.kind, language !== undefined);
    byId("sections").hidden = opened.kind !== "report";
    if (opened.kind === "report") this.report.show(name, opened);
    if (language) showStatus("idle", `Ready to run ${name}, ${byteSize(opened.content.size)}`);
    else showStatus("bad", `${name} is invalid`);
  }

  private loadExecutable(language: LanguageId, executable: Blob): void {
    this.code.open({ language, name: this.fileName, executable });
    this.console.input = { stdin: "", args: "" };
  }

  private closeFile(): void {
    this.open();
    this.menu.focus();
  }

  private leave(): void {
    dismissNotice();
    this.program?.leave();
    this.program = undefined;
  }

  private load(name: string): void {
    this.program = new OpenProgram(name, this.code, this.console);
    this.show("source");
  }

  private turnTo(view: View): void {
    document.body.dataset.view = view;
    byId("file").hidden = view !== "report";
  }

  private show(view: View, runs = true): void {
    this.openings++;
    this.turnTo(view);
    byId("controls").hidden = !runs;
    byId("sections").hidden = true;
    byId("debug").hidden = !this.code.language.debugger;
    this.console.tabs.offer("problems", view === "source");
    for (const id of ["download", "share"]) enable(byId(id), view === "source");
    this.withdrawLink();
    this.execution.reset();
    // Saving is tried again for a program that the browser refused, in case there is room now.
    this.save();
  }

  private save(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
    this.program?.save();
    this.draw();
  }

  private catchUp(): void {
    const before = this.program?.draft;
    this.program?.catchUp();
    if (before && !sameDraft(before, this.draft)) this.withdrawLink();
    this.draw();
  }

  private discard(): void {
    const { program } = this;
    if (!program) {
      this.closeFile();
      return;
    }
    const { name } = program;
    const isExample = library.isExample(name);
    const question = isExample
      ? `Reset ${name}? This discards your changes to its source and its input.`
      : `Delete ${name} from this browser?`;
    if (!confirm(question)) return;
    program.discard();
    if (isExample) {
      this.withdrawLink();
      this.save();
    } else {
      this.program = undefined;
      this.open(library.ownNames()[0] ?? FIRST_EXAMPLE);
    }
    this.menu.focus();
  }

  private draw(): void {
    const name = this.program?.name ?? this.fileName;
    document.title = `${name} · Wick playground`;
    this.menu.draw(name, !this.program);
    warnOfLoss(library.namesAtRisk());
  }

  /** A link stays in the address and under the toolbar only for as long as it holds what the page shows. */
  private withdrawLink(): void {
    this.revision++;
    dismissNotice("link");
    if (location.hash) history.replaceState(null, "", location.pathname + location.search);
  }
}
