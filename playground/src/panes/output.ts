import { Compartment, EditorState, StateEffect, StateField, type Text } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, placeholder } from "@codemirror/view";
import { readOnly } from "../editor/viewer.js";
import { MAX_ERROR_RANGES, MAX_OUTPUT } from "../limits.js";
import { counted } from "../text.js";
import type { Output } from "../worker/output-buffer.js";

/** Within this many pixels of the end, the view follows new text. */
const NEAR_END = 30;
/** Lines as wide as a terminal's are made to fit, since they may draw a table or a picture. Wider ones wrap. */
const TERMINAL_COLUMNS = 80;
/** Only this many of a batch's last lines are measured, since the earlier ones are out of sight. */
const MEASURED_LINES = 200;

const addRanges = StateEffect.define<Output["ranges"]>();

const streams = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(before, { changes, effects }) {
    const added = effects.find((effect) => effect.is(addRanges))?.value ?? [];
    const kept = before.map(changes);
    let excess = kept.size + added.length - MAX_ERROR_RANGES;
    return kept.update({
      filter: () => excess-- <= 0,
      add: added.map(({ stream, from, to }) => Decoration.mark({ class: stream }).range(from, to)),
    });
  },
  provide: (field) => EditorView.decorations.from(field),
});

/** The end of what the program has written. It follows new text unless the user has scrolled up. */
export class OutputView {
  private readonly view: EditorView;
  private readonly hint = new Compartment();
  private dropped = 0;
  private following = true;
  /** The scroll position when it was last seen or set. */
  private top = 0;
  private columns = 0;

  /** `note` says how much was dropped. Only a view that `fits` shrinks its type and wraps its lines. */
  constructor(
    private readonly element: HTMLElement,
    private readonly note: HTMLElement,
    private readonly label: string,
    private readonly fits: boolean,
  ) {
    this.view = new EditorView({ parent: element });
    const { scrollDOM, contentDOM } = this.view;
    scrollDOM.addEventListener("scroll", () => this.noteScroll());
    // The end also moves when the pane is shown again or makes room for the prompt, and when lines are measured.
    const sizes = new ResizeObserver(() => this.follow());
    for (const element of [scrollDOM, contentDOM]) sizes.observe(element);
  }

  clear(): void {
    const extensions = [
      readOnly(this.label),
      streams,
      // With no other separator, a position in the text is the same in the view.
      EditorState.lineSeparator.of("\n"),
      this.fits ? EditorView.lineWrapping : [],
      // The editor's own way of scrolling to the end would move the whole page on a phone.
      EditorView.scrollHandler.of((_view, _range, { y }) => y === "end" && this.follow()),
      this.hint.of([]),
    ];
    this.view.setState(EditorState.create({ extensions }));
    this.following = true;
    this.top = 0;
    this.dropped = 0;
    this.fit(1);
    this.note.hidden = true;
  }

  /** Shown for as long as there is no output. */
  setHint(text: string): void {
    this.view.dispatch({ effects: this.hint.reconfigure(placeholder(text)) });
  }

  append({ text, ranges, dropped }: Output): void {
    if (text === "") return;
    const { view } = this;
    const { length } = view.state.doc;
    const cut = Math.max(0, length + text.length - MAX_OUTPUT);
    const start = length - cut;
    const added = addRanges.of(ranges.map((range) => ({ ...range, from: range.from + start, to: range.to + start })));
    const changes = [
      { from: 0, to: cut },
      { from: length, insert: text },
    ];
    const toEnd = this.following ? [EditorView.scrollIntoView(start + text.length, { y: "end" })] : [];
    const change = view.state.update({ changes, effects: [added, ...toEnd] });
    // An editor that is out of sight draws every line that a change inserts, but only the first few of a new state.
    if (view.inView) view.dispatch(change);
    else view.setState(change.state);
    this.fit(Math.max(this.columns, widestLine(change.newDoc)));
    this.dropped += dropped + cut;
    this.note.hidden = this.dropped === 0;
    this.note.textContent = `Showing the end, without its first ${counted(this.dropped, "character")}.`;
  }

  private fit(columns: number): void {
    this.columns = columns;
    if (this.fits) this.element.style.setProperty("--columns", `${columns}`);
  }

  private follow(): true {
    // The user may have scrolled up just now, with the event still to come.
    this.noteScroll();
    const { scrollDOM } = this.view;
    if (this.following) scrollDOM.scrollTop = scrollDOM.scrollHeight;
    this.top = scrollDOM.scrollTop;
    return true;
  }

  private noteScroll(): void {
    const { scrollHeight, scrollTop, clientHeight } = this.view.scrollDOM;
    if (clientHeight === 0) return;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END) this.following = true;
    else if (scrollTop < this.top) this.following = false;
    this.top = scrollTop;
  }
}

/** Among the last lines, and leaving out those that wrap. */
function widestLine(doc: Text): number {
  const widths = Array.from(doc.iterLines(Math.max(1, doc.lines - MEASURED_LINES)), ({ length }) => length);
  return Math.max(0, ...widths.filter((width) => width <= TERMINAL_COLUMNS));
}
