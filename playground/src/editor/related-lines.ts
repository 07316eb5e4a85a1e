/** Tints the rows of a listing that came from the source line with the cursor. */
import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

/** Pixels that stay in view above the first of them. */
const MARGIN = 40;

const RELATED = Decoration.line({ class: "related" });
const place = StateEffect.define<DecorationSet>();

export const relatedLines: Extension = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects }) => effects.find((effect) => effect.is(place))?.value ?? set,
  provide: (field) => EditorView.decorations.from(field),
});

/** `rows` count from 1, in rising order. The view scrolls to the first. */
export function showRelated(view: EditorView, rows: readonly number[]): void {
  const { doc } = view.state;
  const starts = rows.filter((row) => row <= doc.lines).map((row) => doc.line(row).from);
  const scroll = starts.slice(0, 1).map((start) => EditorView.scrollIntoView(start, { y: "start", yMargin: MARGIN }));
  view.dispatch({ effects: [place.of(Decoration.set(starts.map((start) => RELATED.range(start)))), ...scroll] });
}
