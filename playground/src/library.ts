/// <reference types="vite/client" />
/** The examples and the user's own programs. Each keeps its own edits, so opening one never overwrites another. */
import { hasUnstored, keysAfter, recall, remember } from "./storage.js";

/** A program with its input, as it is stored and shared. */
export interface Draft {
  readonly source: string;
  readonly stdin: string;
  readonly args: string;
}

const KEY = "program.";

const EXAMPLES = new Map(
  Object.entries(
    import.meta.glob<string>("../../examples/*.casm", { query: "?raw", import: "default", eager: true }),
  ).map(([path, source]) => [path.split("/").at(-1)!, source.replaceAll("\r\n", "\n")]),
);

/** Input for the examples that need some, so that each does its job at the first press of Run. */
const SAMPLE_INPUT: Record<string, Partial<Draft>> = {
  "format-json.casm": {
    args: "/dev/stdin",
    stdin: '{"name":"wick","runs":["Node","browsers"],"limits":{"time":null,"fuel":1e6},"fast":true}\n',
  },
  "word-frequencies.casm": {
    stdin: "The wick draws the wax, and the wax feeds the flame.\nThe flame melts the wax, and the wick burns down.\n",
  },
};

export const NEW_SOURCE = `.plugin "std" "1.0.0"

function main():
    .reg print, text
    load_mod print, "std"
    load_func print, print, "print"
    str_new text, "Hello!"
    call void, print, text
    ret
`;

export function draftOf(source: string): Draft {
  return { source, stdin: "", args: "" };
}

/** Gives `undefined` for text that is not a draft. */
export function parseDraft(json: string): Draft | undefined {
  try {
    const { source, stdin, args } = JSON.parse(json);
    return [source, stdin, args].every((field) => typeof field === "string") ? { source, stdin, args } : undefined;
  } catch {
    return undefined;
  }
}

export function exampleNames(): string[] {
  return [...EXAMPLES.keys()];
}

export function ownNames(): string[] {
  return keysAfter(KEY)
    .filter((name) => !EXAMPLES.has(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
}

export function isExample(name: string): boolean {
  return EXAMPLES.has(name);
}

/** Whether this is one of the user's programs, or an example that was edited. */
export function isSaved(name: string): boolean {
  return recall(KEY + name) !== undefined;
}

export function find(name: string): Draft | undefined {
  return parseDraft(recall(KEY + name) ?? "") ?? original(name);
}

/** Gives false if the draft will not outlive the page. */
export function save(name: string, draft: Draft): boolean {
  return remember(KEY + name, same(draft, original(name)) ? undefined : JSON.stringify(draft));
}

export function discard(name: string): void {
  remember(KEY + name, undefined);
}

export function hasUnsaved(): boolean {
  return hasUnstored(KEY);
}

export function nameHolding(draft: Draft): string | undefined {
  return [...exampleNames(), ...ownNames()].find((name) => same(draft, find(name)));
}

/** A name like `wanted` that is free, or that already holds this very draft. */
export function nameFor(wanted: string, draft: Draft): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : wanted.replace(/(\.\w+)?$/, `-${number}$1`);
    const held = find(name);
    if (!held || same(held, draft)) return name;
  }
}

function original(name: string): Draft | undefined {
  return EXAMPLES.has(name) ? { ...draftOf(EXAMPLES.get(name)!), ...SAMPLE_INPUT[name] } : undefined;
}

function same(a: Draft, b: Draft | undefined): boolean {
  return a.source === b?.source && a.stdin === b.stdin && a.args === b.args;
}
