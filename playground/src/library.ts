/** The examples and the user's own programs. Each keeps its own edits, so opening one never overwrites another. */
import { type Draft, parseDraft, sameDraft } from "./draft.js";
import { LANGUAGES } from "./languages/index.js";
import { lasting } from "./storage.js";

const KEY = "program.";

const EXAMPLES = new Map<string, Draft>(
  Object.values(LANGUAGES).flatMap(({ id, examples }) =>
    Array.from(examples, ([name, content]) => [name, { language: id, ...content }] as const),
  ),
);

/** By name, the stored text that this tab's copy of a program is based on. */
const bases = new Map<string, string | undefined>();

function exampleNames(): string[] {
  return [...EXAMPLES.keys()];
}

export function ownNames(): string[] {
  return lasting
    .keysAfter(KEY)
    .filter((name) => !EXAMPLES.has(name) && find(name))
    .sort(new Intl.Collator("en", { numeric: true }).compare);
}

export function isExample(name: string): boolean {
  return EXAMPLES.has(name);
}

/** Whether this is one of the user's programs, or an example that was edited. */
export function isSaved(name: string): boolean {
  return lasting.get(KEY + name) !== undefined;
}

export function find(name: string): Draft | undefined {
  return read(lasting.get(KEY + name)) ?? EXAMPLES.get(name);
}

/** As `find`, for a program that this tab is going to edit. */
export function checkOut(name: string): Draft | undefined {
  if (!isAtRisk(name)) bases.set(name, lasting.stored(KEY + name));
  return find(name);
}

/** Whether another tab has saved or removed the program since this one checked it out or saved it. */
export function changedElsewhere(name: string): boolean {
  return lasting.stored(KEY + name) !== bases.get(name);
}

/** Never overwrites another tab's work: the draft then becomes a new program. Gives the name that it is saved under. */
export function save(name: string, draft: Draft): string {
  const theirs = changedElsewhere(name) ? read(lasting.stored(KEY + name)) : undefined;
  const clashes = theirs !== undefined && !sameDraft(draft, theirs);
  if (clashes) lasting.dropRefused(KEY + name);
  const saved = clashes ? nameFor(name, draft) : name;
  write(saved, sameDraft(draft, EXAMPLES.get(saved)) ? undefined : JSON.stringify(draft));
  return saved;
}

export function discard(name: string): void {
  write(name, undefined);
}

/** Whether the browser refused to store the program, so that closing the page would lose it. */
export function isAtRisk(name: string): boolean {
  return lasting.isRefused(KEY + name);
}

export function namesAtRisk(): string[] {
  return [...bases.keys()].filter(isAtRisk);
}

export function nameHolding(draft: Draft): string | undefined {
  return [...exampleNames(), ...ownNames()].find((name) => sameDraft(draft, find(name)));
}

/** A name like `wanted` that is free, or that already holds this very draft. */
export function nameFor(wanted: string, draft: Draft): string {
  for (let number = 1; ; number++) {
    const name = number === 1 ? wanted : wanted.replace(/(\.\w+)?$/, `-${number}$1`);
    if (!(isExample(name) || isSaved(name)) || sameDraft(draft, find(name))) return name;
  }
}

function read(json: string | undefined): Draft | undefined {
  const draft = json === undefined ? undefined : parseDraft(json);
  return typeof draft === "object" ? draft : undefined;
}

function write(name: string, json: string | undefined): void {
  lasting.set(KEY + name, json);
  bases.set(name, lasting.stored(KEY + name));
}
