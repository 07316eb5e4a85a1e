import { Interner } from "../collections.js";
import { outOfRange } from "../decode.js";
import { type ErrorName, GesbError } from "../errors.js";
import type { Binding, IndexList, Program } from "../model.js";
import { hasForm, type NameForm, UNLABELED, wrongForm } from "../names.js";
import { SectionType } from "../sections.js";
import { quote } from "../text.js";

/** Throws an error at the entry that is being checked. */
export type Fail = (name: ErrorName, reason: string) => never;

export function failAt(section: number, entry: number | undefined, name: ErrorName, reason: string): never {
  throw new GesbError(name, reason, { section, entry });
}

export function failInCode(address: number, name: ErrorName, reason: string): never {
  return failAt(SectionType.Code, address, name, reason);
}

/**
 * A program with facts about its tables. Any number of instructions can share one long string or list, so each fact is
 * worked out only once.
 */
export class Tables {
  /** Filled in by `checkBindings`: bindings by `idScope` and then by id. */
  readonly bindingsById = new Map<number, Map<number, Binding>>();
  /** Filled in by `checkBindings`: the last Record of each name, by `textId`. */
  readonly recordsByName = new Map<number, Binding>();
  private readonly texts = new Interner();
  private readonly textIds: Int32Array;
  private readonly highest: Int32Array;
  private readonly formsHeld: Partial<Record<NameForm, Uint8Array>> = {};

  constructor(readonly program: Program) {
    this.textIds = new Int32Array(program.strings.length).fill(-1);
    this.highest = new Int32Array(program.lists.length).fill(-2);
  }

  /** A number that two strings share exactly when their text is equal. */
  textId(index: number): number {
    if (this.textIds[index] === -1) this.textIds[index] = this.texts.text(this.program.strings[index]!);
    return this.textIds[index]!;
  }

  /** The greatest element of a list, or -1 if it is empty. */
  highestIn(list: number): number {
    if (this.highest[list] === -2) {
      this.highest[list] = this.program.lists[list]!.reduce((high, element) => Math.max(high, element), -1);
    }
    return this.highest[list]!;
  }

  checkString(index: number, fail: Fail): void {
    const { length } = this.program.strings;
    if (index >= length) fail("InvalidStringIndex", outOfRange("string", index, length));
  }

  /** Checks that a string exists and has a form. `error` is what a wrong form is reported as. */
  checkName(index: number, role: string, form: NameForm, error: ErrorName, fail: Fail): void {
    this.checkString(index, fail);
    const { strings } = this.program;
    this.formsHeld[form] ??= new Uint8Array(strings.length);
    const held = this.formsHeld[form];
    if (held[index]) return;
    if (!hasForm(strings[index]!, form)) fail(error, wrongForm(role, strings[index]!, form));
    held[index] = 1;
  }

  /** Checks each name as `checkName` does, and that none but `_` repeats. */
  checkDistinctNames(list: IndexList, role: string, form: NameForm, error: ErrorName, fail: Fail): void {
    const seen = new Set<number>();
    for (const index of list) {
      this.checkName(index, role, form, error, fail);
      const text = this.program.strings[index]!;
      if (text === UNLABELED) continue;
      if (seen.has(this.textId(index))) fail(error, `The ${role} ${quote(text)} is given twice`);
      seen.add(this.textId(index));
    }
  }

  bindingWithId(kind: number, id: number): Binding | undefined {
    return this.bindingsById.get(kind)?.get(id);
  }
}
