/** A program as one host has linked it. */
import { memoize } from "../format/collections.js";
import { type Binding, BindingKind, NONE, type Program } from "../format/model.js";
import { analyse } from "../format/validate/index.js";
import { markEntries, type Routines } from "../format/validate/routines.js";
import { type Layout, layoutOf } from "../runtime/maps.js";
import type { Random } from "../runtime/random.js";
import { type List, type MessageValue, Signature, type Value } from "../runtime/values.js";
import { Routine } from "./routine.js";

/** What running code needs of its host. */
export interface Services {
  readonly random: Random;
  /** A send whose result is not used. */
  post(message: MessageValue, publish: boolean): void;
  /** A send with a result. `delay` is in microseconds. */
  schedule(message: MessageValue, publish: boolean, delay: number | bigint): boolean;
}

/** An extension, or the constructor of an external type. */
export type Import = (values: List, labels: readonly string[]) => Value;

export interface RecordBinding {
  readonly labels: readonly string[];
  readonly entryAddress: number;
}

/** The engine compares two property names by address, where it would compare other strings by content. */
function interned(text: string): string {
  return Object.keys({ [text]: 0 })[0]!;
}

/** Strings and lists are resolved when first used, and once however many instructions share them. */
export class Linkage {
  readonly imports = new Map<Binding, Import>();
  /** How often each instruction has run, if the host profiles. */
  profile: Float64Array | undefined = undefined;
  private readonly bindings = new Map<number, Binding>();
  private readonly records = new Map<string, Binding>();
  private readonly routines = new Map<number, Routine>();
  private readonly entries: Uint8Array;
  private analysis: Routines | undefined = undefined;

  readonly text = memoize((index: number): string => interned(this.program.strings[index]!));
  readonly registers = memoize((index: number): readonly number[] => [...this.program.lists[index]!]);
  readonly texts = memoize((list: readonly number[]): readonly string[] => Array.from(list, this.text));
  readonly layout = memoize((index: number): Layout => layoutOf(this.textList(index), true));
  readonly signature = memoize(
    ({ name, argumentNames }: Binding): Signature => new Signature(this.text(name), this.texts(argumentNames)),
  );
  /** For a list of a message's name and labels. */
  readonly shape = memoize((index: number): Signature => {
    const [name, ...labels] = this.textList(index);
    return new Signature(name!, labels);
  });

  constructor(
    readonly program: Program,
    readonly services: Services,
  ) {
    this.entries = markEntries(program);
    for (const binding of program.bindings) {
      if (binding.id !== NONE) this.bindings.set(bindingKey(binding.kind, binding.id), binding);
      if (binding.kind === BindingKind.Record) this.records.set(this.text(binding.name), binding);
    }
  }

  textList(index: number): readonly string[] {
    return this.texts(this.program.lists[index]!);
  }

  binding(kind: number, id: number): Binding {
    return this.bindings.get(bindingKey(kind, id))!;
  }

  record(name: string): RecordBinding | undefined {
    const binding = this.records.get(name);
    return binding && { labels: this.texts(binding.argumentNames), entryAddress: binding.entryAddress };
  }

  /** What a routine and its callees need. This repeats the validation, so it is for the rare cases that need it. */
  demands({ start }: Routine): { readonly registers: number; readonly depth: number } {
    this.analysis ??= analyse(this.program);
    return this.analysis.at(start)!;
  }

  /** Validation has made sure that all callers agree on `arity`. */
  routine(start: number, arity: number): Routine {
    let routine = this.routines.get(start);
    if (!routine) {
      const next = this.entries.indexOf(1, start + 1);
      routine = new Routine(this, start, next < 0 ? this.entries.length : next, arity);
      this.routines.set(start, routine);
    }
    return routine;
  }
}

function bindingKey(kind: number, id: number): number {
  return kind * (NONE + 1) + id;
}
