import {
  defaultKeymap,
  history,
  historyField,
  historyKeymap,
  indentWithTab,
  isolateHistory,
} from "@codemirror/commands";
import { indentOnInput } from "@codemirror/language";
import { type Diagnostic as Squiggle, setDiagnostics } from "@codemirror/lint";
import { highlightSelectionMatches } from "@codemirror/search";
import { EditorState, type Extension, type Text, type TransactionSpec } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers, type ViewUpdate } from "@codemirror/view";
import type { Language } from "../languages/language.js";
import type { Place } from "../languages/toolchain.js";
import { MAX_SOURCE_BYTES } from "../limits.js";
import { notify } from "../notice.js";
import { byteSize, excerpt, LONGEST_MESSAGE } from "../text.js";
import type { Problems } from "../worker/tools.js";
import { breakpointGutter, onlyMarks } from "./marks.js";
import { basics } from "./viewer.js";

export interface EditorEvents {
  edited(update: ViewUpdate): void;
  check(source: string): Promise<Problems>;
  checked(problems: Problems): void;
  breakpointsChanged(): void;
  cursorMoved(): void;
}

const CHECK_DELAY = 250;
/** What is kept of a program that the user leaves, besides its text and its selection. */
const KEPT_FIELDS = { history: historyField };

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

/** One step of undo that gives the text `wanted`. It leaves the unchanged start and end alone, with the marks in them. */
function changeTo(state: EditorState, wanted: string): TransactionSpec {
  const old = state.doc.toString();
  // With the line breaks that the editor would give it.
  const text = state.toText(wanted).toString();
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  const changes = { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
  return { changes, annotations: isolateHistory.of("full") };
}

/** Gives nothing for a memento that this version of the editor cannot read. */
function restore(
  memento: string,
  text: string,
  extensions: Extension,
): { state: EditorState; top: number } | undefined {
  try {
    const { json, top } = JSON.parse(memento);
    const left = EditorState.fromJSON(json, { extensions }, KEPT_FIELDS);
    // Another tab may have changed the program since it was left.
    const { state, changes } = left.update(changeTo(left, text));
    return { state, top: changes.mapPos(top) };
  } catch {
    return undefined;
  }
}

/** The editor for a source in any language. It checks its text in the background whenever typing pauses. */
export class SourceEditor {
  readonly view: EditorView;
  private timer: ReturnType<typeof setTimeout> | undefined;
  private checking = false;
  /** The position of the first line in view. It is noted while scrolling, since a hidden editor cannot tell. */
  private top = 0;

  constructor(
    parent: HTMLElement,
    private readonly events: EditorEvents,
  ) {
    const view = new EditorView({ parent });
    this.view = view;
    view.scrollDOM.addEventListener("scroll", () => {
      if (!view.inView) return;
      this.top = view.lineBlockAtHeight(view.scrollDOM.getBoundingClientRect().top - view.documentTop).from;
    });
  }

  get text(): string {
    return this.view.state.doc.toString();
  }

  get cursorLine(): number {
    const { doc, selection } = this.view.state;
    return doc.lineAt(selection.main.head).number;
  }

  /** The undo history, the selection and the scroll position, as text that `load` takes. */
  get memento(): string {
    const { state } = this.view;
    return JSON.stringify({ json: state.toJSON(KEPT_FIELDS), top: Math.min(this.top, state.doc.length) });
  }

  load(language: Language, text: string, memento?: string): void {
    const extensions = this.extensionsFor(language);
    const restored = memento === undefined ? undefined : restore(memento, text, extensions);
    this.top = restored?.top ?? 0;
    this.view.setState(restored?.state ?? EditorState.create({ doc: text, extensions }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(this.top, { y: this.top > 0 ? "start" : "nearest" }) });
    void this.check();
  }

  /** As an edit, which can be undone. */
  replace(text: string): void {
    this.view.dispatch(changeTo(this.view.state, text));
  }

  goTo(place: Place): void {
    const { from } = rangeOf(this.view.state.doc, place);
    this.view.dispatch({ selection: { anchor: from }, effects: EditorView.scrollIntoView(from, { y: "center" }) });
    this.view.focus();
  }

  private extensionsFor(language: Language): Extension {
    return [
      basics(`${language.title} source`),
      language.editor,
      sizeLimit,
      history(),
      indentOnInput(),
      highlightActiveLineGutter(),
      highlightSelectionMatches(),
      language.debugger
        ? breakpointGutter(language.debugger.holdsCode, this.events.breakpointsChanged)
        : [onlyMarks, lineNumbers()],
      keymap.of([indentWithTab, ...defaultKeymap, ...historyKeymap]),
      EditorView.updateListener.of((update) => {
        if (update.selectionSet) this.events.cursorMoved();
        if (!update.docChanged) return;
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.check(), CHECK_DELAY);
        this.events.edited(update);
      }),
    ];
  }

  /** Only one check is ever in progress, so that those of a long source cannot pile up. */
  private async check(): Promise<void> {
    if (this.checking) return;
    const { doc } = this.view.state;
    this.checking = true;
    const problems = await this.events.check(doc.toString()).finally(() => {
      this.checking = false;
    });
    if (doc !== this.view.state.doc) return this.check();
    const squiggles = problems.shown.flatMap((diagnostic): Squiggle[] => {
      const { severity, message, hint, line } = diagnostic;
      const text = excerpt(hint ? `${message}\n${hint}` : message, LONGEST_MESSAGE);
      return line === undefined ? [] : [{ ...rangeOf(doc, diagnostic), severity, message: text }];
    });
    this.view.dispatch(setDiagnostics(this.view.state, squiggles));
    this.events.checked(problems);
  }
}
