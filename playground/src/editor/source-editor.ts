import { acceptCompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { indentOnInput, indentUnit } from "@codemirror/language";
import { type Diagnostic as Squiggle, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches } from "@codemirror/search";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap } from "@codemirror/view";
import type { Diagnostic } from "wickvm/casm";
import { MAX_SOURCE_BYTES } from "../limits.js";
import { notify } from "../notice.js";
import { byteSize, excerpt } from "../text.js";
import type { Problems } from "../worker/tools.js";
import { tools } from "../workers.js";
import { completion, opcodeHelp } from "./completion.js";
import { casm, MNEMONICS, NAME } from "./languages.js";
import { breakpointGutter } from "./marks.js";
import { basics } from "./viewer.js";

export interface EditorEvents {
  edited(): void;
  checked(problems: Problems): void;
  breakpointsChanged(): void;
}

export type Place = Pick<Diagnostic, "line" | "column" | "endColumn">;

const CHECK_DELAY = 250;
const FIRST_WORD = new RegExp(`^\\s*(?:${NAME.source}:\\s*)*(\\.?${NAME.source})?`, "u");

function holdsCode(line: string): boolean {
  const word = FIRST_WORD.exec(line)![1] ?? "";
  return MNEMONICS.has(word) || word === ".hex" || word === ".bytes";
}

/** A diagnostic's columns count characters, and the editor counts UTF-16 units. */
function rangeOf(doc: Text, { line = 1, column = 1, endColumn = column }: Place): { from: number; to: number } {
  const { from, text } = doc.line(Math.min(line, doc.lines));
  const offset = (wanted: number): number => {
    let at = 0;
    for (let passed = 1; passed < wanted && at < text.length; passed++) at += text.codePointAt(at)! > 0xffff ? 2 : 1;
    return from + at;
  };
  return { from: offset(column), to: offset(endColumn) };
}

const sizeLimit = EditorState.changeFilter.of(({ newDoc }) => {
  if (newDoc.length <= MAX_SOURCE_BYTES) return true;
  notify("error", `That would make the source longer than ${byteSize(MAX_SOURCE_BYTES)}, so it was not inserted.`);
  return false;
});

/** The CASM editor. It checks its text in the background whenever typing pauses. */
export class SourceEditor {
  readonly view: EditorView;
  private readonly extensions: Extension;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private checking = false;

  constructor(
    parent: HTMLElement,
    private readonly events: EditorEvents,
  ) {
    this.extensions = [
      basics("CASM source"),
      casm,
      completion,
      opcodeHelp,
      sizeLimit,
      history(),
      indentUnit.of("    "),
      indentOnInput(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      breakpointGutter(holdsCode, events.breakpointsChanged),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of(({ docChanged }) => {
        if (!docChanged) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.check(), CHECK_DELAY);
        events.edited();
      }),
    ];
    this.view = new EditorView({ parent, extensions: this.extensions });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  /** Starts afresh, with no history or breakpoints. */
  load(text: string): void {
    this.view.setState(EditorState.create({ doc: text, extensions: this.extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
    void this.check();
  }

  /** As an edit, which can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text }, userEvent: "reset" });
  }

  goTo(place: Place): void {
    const { from } = rangeOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.view.focus();
  }

  /** Only one check is ever in progress, so that those of a long source cannot pile up. */
  private async check(): Promise<void> {
    if (this.checking) return;
    const { doc } = this.view.state;
    this.checking = true;
    const problems = await tools.call("check", doc.toString()).finally(() => {
      this.checking = false;
    });
    if (doc !== this.view.state.doc) return this.check();
    const squiggles = problems.shown.flatMap((diagnostic): Squiggle[] => {
      const { severity, message, hint, line } = diagnostic;
      const text = excerpt(hint ? `${message}\n${hint}` : message, 1000);
      return line === undefined ? [] : [{ ...rangeOf(doc, diagnostic), severity, message: text }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, squiggles));
    this.events.checked(problems);
  }
}
