/** The breakpoints in an editor's gutter, and the line at which the program stands. */
import { type ChangeDesc, type Extension, RangeSet, StateEffect, StateField, type Text } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  GutterMarker,
  gutterLineClass,
  keymap,
  lineNumbers,
} from "@codemirror/view";

/** `caller` is the line of a frame that is not the innermost. */
export type Standing = "current" | "caller" | "error";

class Dot extends GutterMarker {
  override elementClass = "breakpoint";
}

/** Pixels that stay in view above and below a marked line. */
const MARK_MARGIN = 80;

const DOT = new Dot();
const placeDots = StateEffect.define<readonly number[]>();
const placeLine = StateEffect.define<DecorationSet>();

function dotsOn(doc: Text, lines: readonly number[]): RangeSet<Dot> {
  const present = [...new Set(lines)].filter((line) => line <= doc.lines);
  return RangeSet.of(
    present.map((line) => DOT.range(doc.line(line).from)),
    true,
  );
}

function positionsOf(set: RangeSet<Dot>): number[] {
  const positions: number[] = [];
  for (const cursor = set.iter(); cursor.value; cursor.next()) positions.push(cursor.from);
  return positions;
}

/** The number that a line of `before` has in `after`. It follows the line's text, and is gone if all of that is. */
export function followLine(line: number, before: Text, changes: ChangeDesc, after: Text): number | undefined {
  const { from, to, text } = before.line(line);
  if (changes.mapPos(from, 1) >= changes.mapPos(to, -1)) return undefined;
  return after.lineAt(changes.mapPos(to - text.trimStart().length, 1)).number;
}

const dots = StateField.define<RangeSet<Dot>>({
  create: () => RangeSet.empty,
  update(set, { effects, docChanged, changes, startState, newDoc }) {
    const placed = effects.find((effect) => effect.is(placeDots));
    if (!placed && !docChanged) return set;
    const { doc } = startState;
    const moved = (): number[] =>
      positionsOf(set).flatMap((position) => followLine(doc.lineAt(position).number, doc, changes, newDoc) ?? []);
    return dotsOn(newDoc, placed?.value ?? moved());
  },
  provide: (field) => gutterLineClass.from(field),
});

const standing = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (set, { effects, docChanged }) =>
    effects.find((effect) => effect.is(placeLine))?.value ?? (docChanged ? Decoration.none : set),
  provide: (field) => EditorView.decorations.from(field),
});

export function breakpointLines({ state }: EditorView): number[] {
  return positionsOf(state.field(dots)).map((position) => state.doc.lineAt(position).number);
}

export function setBreakpointLines(view: EditorView, lines: readonly number[]): void {
  view.dispatch({ effects: placeDots.of(lines) });
}

/** Marks a line and scrolls to it. Without a line, it clears the mark. */
export function markLine(view: EditorView, line: number | undefined, kind: Standing): void {
  const { doc } = view.state;
  if (line === undefined || line > doc.lines) {
    view.dispatch({ effects: placeLine.of(Decoration.none) });
    return;
  }
  const { from } = doc.line(line);
  const mark = Decoration.set(Decoration.line({ class: `standing ${kind}` }).range(from));
  view.dispatch({
    effects: [placeLine.of(mark), EditorView.scrollIntoView(from, { y: "nearest", yMargin: MARK_MARGIN })],
  });
}

/** For a language that has no debugger. A line can still be marked, as that of an error is. */
export const onlyMarks: Extension = [dots, standing];

/** Line numbers that take breakpoints. One that is set on a line where `holdsCode` is false moves down. */
export function breakpointGutter(holdsCode: (text: string, line: number) => boolean, onToggle: () => void): Extension {
  function toggle(view: EditorView, position: number): true {
    const { doc } = view.state;
    const lines = new Set(breakpointLines(view));
    let line = doc.lineAt(position).number;
    if (!lines.delete(line)) {
      while (line <= doc.lines && !holdsCode(doc.line(line).text, line)) line++;
      if (!lines.delete(line)) lines.add(line);
    }
    setBreakpointLines(view, [...lines]);
    onToggle();
    return true;
  }
  return [
    dots,
    standing,
    EditorView.editorAttributes.of({ class: "takes-breakpoints" }),
    lineNumbers({ domEventHandlers: { click: (view, { from }) => toggle(view, from) } }),
    keymap.of([{ key: "F9", run: (view) => toggle(view, view.state.selection.main.head) }]),
  ];
}
