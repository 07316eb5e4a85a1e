import { standardKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { search, searchKeymap } from "@codemirror/search";
import { EditorState, type Extension } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap } from "@codemirror/view";
import { el } from "../dom.js";
import type { Listing } from "../languages/toolchain.js";
import { colours } from "./colours.js";

/** What every view of text has. It draws only the lines on screen, so the text may be long. */
export function basics(label: string): Extension {
  return [
    syntaxHighlighting(colours),
    highlightSpecialChars({ addSpecialChars: /\p{Bidi_Control}/u }),
    search({ top: true }),
    keymap.of(searchKeymap),
    EditorView.contentAttributes.of({ "aria-label": label }),
  ];
}

/** It keeps a cursor for the keyboard, without bringing up a phone's. */
export function readOnly(label: string): Extension {
  return [
    basics(label),
    EditorState.readOnly.of(true),
    EditorView.contentAttributes.of({ inputmode: "none" }),
    keymap.of(standardKeymap),
  ];
}

/** Shows a listing, under its note if it has one. */
export class Viewer {
  readonly view: EditorView;
  private readonly note = el("p", { class: "note", hidden: true });

  constructor(parent: HTMLElement) {
    parent.append(this.note);
    this.view = new EditorView({ parent });
  }

  /** `label` names the text for screen readers. */
  show({ text, note }: Listing, label: string, extensions: Extension): void {
    this.note.textContent = note ?? "";
    this.note.hidden = note === undefined;
    this.view.setState(EditorState.create({ doc: text, extensions: [readOnly(label), extensions] }));
    this.view.dispatch({ effects: EditorView.scrollIntoView(0) });
  }
}
