/** How a completion is accepted, in any language. */
import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionSource,
  closeCompletion,
  completionKeymap,
  currentCompletions,
  insertCompletionText,
  pickedCompletion,
  selectedCompletion,
} from "@codemirror/autocomplete";
import { type Extension, Prec, type Text } from "@codemirror/state";
import { type EditorView, type KeyBinding, keymap } from "@codemirror/view";

/** The `type` of a completion in whose place the user may well be typing a name that is not declared yet. */
export const OPEN_ENDED = "open-ended";

/** The word before the cursor, as far as any language's names go. */
const TYPED = /[\p{Alphabetic}\p{N}_.$-]*$/u;

/** The texts in which the user has moved through the list. Typing makes a new text, and so forgets that. */
const browsed = new WeakSet<Text>();

/**
 * An `apply` that also replaces what `rest` matches after the cursor, so that accepting in the middle of a word leaves
 * no tail. `closing` is put after the label.
 */
export function replacing(rest: RegExp, closing = ""): Completion["apply"] {
  return (view, completion, from, to) => {
    const { state } = view;
    const tail = rest.exec(state.sliceDoc(to, state.doc.lineAt(to).to))?.[0] ?? "";
    view.dispatch({
      ...insertCompletionText(state, completion.label + closing, from, to + tail.length),
      annotations: pickedCompletion.of(completion),
    });
  };
}

/** Enter also ends a line. So it accepts only what the user has picked, or what plainly finishes an unfinished word. */
function acceptIfMeant(view: EditorView): boolean {
  const { state } = view;
  const selected = selectedCompletion(state);
  if (!selected) return false;
  const { head } = state.selection.main;
  const before = state.sliceDoc(state.doc.lineAt(head).from, head);
  const typed = TYPED.exec(before)![0];
  // A completion may be for the last part of `a.b`, or hold the sign before a name.
  const forms = [typed, /[\p{Alphabetic}\p{N}_$]*$/u.exec(typed)![0], /[:#]?\w*$/.exec(before)![0]].filter(Boolean);
  const whole = currentCompletions(state).some(({ label }) => forms.includes(label));
  const finishes = !whole && selected.type !== OPEN_ENDED && forms.some((form) => selected.label.startsWith(form));
  const quoted = before.endsWith(`"${typed}`);
  if (browsed.has(state.doc) || typed === "" || quoted || finishes) return acceptCompletion(view);
  closeCompletion(view);
  return false;
}

function noteBrowsing(binding: KeyBinding): KeyBinding {
  if (!/^(Arrow|Page)/.test(binding.key ?? "")) return binding;
  const run = (view: EditorView): boolean => {
    const moved = binding.run!(view);
    if (moved) browsed.add(view.state.doc);
    return moved;
  };
  return { ...binding, run };
}

export function completeWith(...sources: CompletionSource[]): Extension {
  const keys: KeyBinding[] = [
    { key: "Enter", run: acceptIfMeant },
    { key: "Tab", run: acceptCompletion },
    ...completionKeymap.filter(({ key }) => key !== "Enter").map(noteBrowsing),
  ];
  return [Prec.highest(keymap.of(keys)), autocompletion({ override: sources, icons: false, defaultKeymap: false })];
}
