import { Compartment, EditorState, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, placeholder } from "@codemirror/view";
import { byId } from "../dom.js";
import { readOnly } from "../editor/viewer.js";
import { MAX_ERROR_RANGES, MAX_OUTPUT } from "../limits.js";
import { counted } from "../text.js";
import type { Output } from "../worker/output-buffer.js";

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
  private readonly view = new EditorView({ parent: byId("output") });
  private readonly hint = new Compartment();
  private dropped = 0;
  private following = true;

  constructor() {
    const scroller = this.view.scrollDOM;
    let top = 0;
    scroller.addEventListener("scroll", () => {
      const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 30;
      this.following = atEnd || (this.following && scroller.scrollTop >= top);
      top = scroller.scrollTop;
    });
  }

  clear(): void {
    // With no other separator, a position in the text is the same in the view.
    const extensions = [readOnly("Output"), streams, EditorState.lineSeparator.of("\n"), this.hint.of([])];
    this.view.setState(EditorState.create({ extensions }));
    this.following = true;
    this.dropped = 0;
    byId("dropped").hidden = true;
  }

  /** Shown for as long as there is no output. */
  setHint(text: string): void {
    this.view.dispatch({ effects: this.hint.reconfigure(placeholder(text)) });
  }

  append({ text, ranges, dropped }: Output): void {
    if (text === "") return;
    const { length } = this.view.state.doc;
    const cut = Math.max(0, length + text.length - MAX_OUTPUT);
    const start = length - cut;
    const added = addRanges.of(ranges.map((range) => ({ ...range, from: range.from + start, to: range.to + start })));
    const lastLine = start + text.lastIndexOf("\n") + 1;
    this.view.dispatch({
      changes: [
        { from: 0, to: cut },
        { from: length, insert: text },
      ],
      effects: this.following ? [added, EditorView.scrollIntoView(lastLine)] : added,
    });
    this.dropped += dropped + cut;
    byId("dropped").hidden = this.dropped === 0;
    byId("dropped").textContent =
      `Showing the end of the output, without its first ${counted(this.dropped, "character")}.`;
  }
}
