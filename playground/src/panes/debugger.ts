/** The call stack, watches, variables, heap and collections of a paused program. */
import type { NumberedCollection } from "wickvm/debug";
import { button, byId, type Child, cells, el, fill, span, table } from "../dom.js";
import type { Standing } from "../editor/marks.js";
import { icon } from "../icons.js";
import type { DebuggerView } from "../languages/language.js";
import { type Frame, hasCode, type Pause, type Row, type Rows } from "../languages/run.js";
import { FRAMES_FROM_EACH_END, PAGE_ROWS } from "../limits.js";
import { duration, framePlace, grouped } from "../text.js";
import { runner } from "../workers.js";
import { showFailure } from "./failure.js";
import { pager } from "./pager.js";
import { Watches } from "./watches.js";

const SECTIONS = ["stack", "registers", "globals", "heap", "collections"] as const;

function section(id: (typeof SECTIONS)[number], count: number, whenEmpty: string, ...content: Child[]): void {
  byId(id).parentElement!.querySelector(".count")!.textContent = count > 0 ? grouped(count) : "";
  fill(byId(id), ...(count > 0 ? content : [el("p", { class: "empty" }, whenEmpty)]));
}

function collectionRow({ number, allocations, marked, swept, milliseconds }: NumberedCollection): HTMLElement {
  return el("tr", {}, ...cells(...[number, allocations, marked, swept].map(grouped), duration(milliseconds)));
}

export class DebuggerPane {
  private frame = 0;
  /** The lists that are open, by path, with the index at which the page of each starts. */
  private readonly expanded = new Map<string, number>();
  private readonly watches = new Watches(() => void this.refresh());
  private view!: DebuggerView;

  constructor(private readonly onFrame: (frame: Frame | undefined, kind: Standing) => void) {}

  /** Another program is on show. */
  forgetWatches(): void {
    this.watches.clear();
  }

  reset(view: DebuggerView): void {
    this.view = view;
    byId("locals-title").textContent = view.locals.title;
    byId("globals-title").textContent = view.globals.title;
    for (const id of ["heap", "collections"]) byId(id).parentElement!.hidden = !view.showsHeap;
    fill(byId("watches"));
    this.expanded.clear();
    showFailure(byId("raised"));
    for (const id of SECTIONS) section(id, 0, "Shown when the program pauses.");
  }

  show({ frames, raised }: Pause): void {
    // A native function has no code to show, so its caller is the first frame of interest.
    const innermost = Math.max(0, frames.findIndex(hasCode));
    const select = (index: number): void => {
      this.frame = index;
      this.onFrame(frames[index], index > innermost ? "caller" : raised ? "error" : "current");
      void this.refresh();
    };
    const omitted = frames.length - 2 * FRAMES_FROM_EACH_END;
    const rows = frames.flatMap((frame, index) => {
      if (omitted > 1 && index >= FRAMES_FROM_EACH_END && index < FRAMES_FROM_EACH_END + omitted) {
        return index > FRAMES_FROM_EACH_END ? [] : el("p", { class: "row muted" }, `… ${grouped(omitted)} more frames`);
      }
      const attributes = { type: "radio", name: "frame", checked: index === innermost, "data-key": "frame" };
      const choice = el("input", { ...attributes, change: () => select(index) });
      return el("label", { class: "row" }, choice, span("value", frame.name), span("kind", framePlace(frame)));
    });
    showFailure(byId("raised"), raised);
    section("stack", frames.length, "None of the program's code is running.", ...rows);
    select(innermost);
    // On a phone it is the page that scrolls, and it may have left the message behind.
    if (raised) byId("raised").scrollIntoView({ block: "nearest" });
  }

  private async refresh(): Promise<void> {
    const expressions = this.watches.all;
    const inspection = await runner.call("inspect", this.frame, this.expanded, expressions);
    if (!inspection) return;
    const { watches, locals, globals, heap, collections } = inspection;
    fill(byId("watches"), ...watches.map((row, index) => this.watch(row, expressions[index]!)));
    section("registers", locals.total, this.view.locals.whenEmpty, ...this.list(locals));
    section("globals", globals.total, this.view.globals.whenEmpty, ...this.list(globals));
    if (!heap) return;
    section("heap", heap.total, "No objects.", ...this.list(heap));
    const history = table(["No.", "Allocations", "Marked", "Swept", "Time"], collections.map(collectionRow));
    section("collections", collections[0]?.number ?? 0, "None yet. One runs after 1,024 allocations.", history);
  }

  private watch(row: Row, expression: string): HTMLElement {
    const click = (): void => this.watches.remove(expression);
    const remove = button({ class: "quiet", "aria-label": `Stop watching ${row.name}`, click }, icon("close"));
    return el("div", { class: "watch" }, el("div", { class: "watched" }, ...this.row(row)), remove);
  }

  private list({ path, start, total, rows }: Rows): Child[] {
    const go = (to: number): void => {
      this.expanded.set(path, to);
      void this.refresh();
    };
    const pages = pager({ key: path, label: "First row", start, size: PAGE_ROWS, total, go });
    return [pages, ...rows.flatMap((row) => this.row(row))];
  }

  private row({ path, name, alias, type, kind, text, changed, expandable, content }: Row): Child[] {
    const parts = [
      span("name", name, alias && el("small", {}, ` ${alias}`)),
      el("span", { class: `value type-${type}${changed ? " changed" : ""}`, title: text }, text),
      span("kind", kind),
    ];
    if (!expandable) return [el("div", { class: "row" }, ...parts)];
    const click = (): void => {
      if (!this.expanded.delete(path)) this.expanded.set(path, 0);
      void this.refresh();
    };
    const inner = typeof content === "string" ? [el("pre", {}, content)] : content && this.list(content);
    return [
      button({ class: "row", "aria-expanded": `${inner !== undefined}`, "data-key": path, click }, ...parts),
      inner && el("div", { class: "children" }, ...inner),
    ];
  }
}
