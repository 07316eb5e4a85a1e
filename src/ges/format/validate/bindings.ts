import { counted } from "../../../bytes/text.js";
import { BINDING_KINDS, handlerMaxima, idScope } from "../binding-kinds.js";
import { Interner, memoize } from "../collections.js";
import { type Binding, BindingKind, type IndexList, NONE, type Program } from "../model.js";
import { hasForm, wrongForm } from "../names.js";
import { addedIn, laterReleaseNote } from "../releases.js";
import { SectionType } from "../sections.js";
import { hexByte, quote } from "../text.js";
import { type Fail, failAt, type Tables } from "./tables.js";

/** Checks the module name, each binding, and the program's own declarations. */
export function checkBindings(tables: Tables): void {
  const { moduleName, bindings, strings } = tables.program;
  if (!hasForm(moduleName, "module")) {
    failAt(SectionType.ProgramMetadata, undefined, "InvalidProgram", wrongForm("module name", moduleName, "module"));
  }
  const checker = new BindingChecker(tables);
  for (let entry = 0; entry < bindings.length; entry++) checker.check(bindings[entry]!, entry);
  if (checker.clash !== undefined) {
    const reason = `${quote(strings[checker.clash]!)} names both a Function and a Predicate`;
    failAt(SectionType.Bindings, undefined, "InvalidProgram", reason);
  }
  checkMetadata(tables.program);
}

class BindingChecker {
  /** The string that is first found to name both a Function and a Predicate. */
  clash: number | undefined;
  private entry = 0;
  private readonly fail: Fail = (name, reason) => failAt(SectionType.Bindings, this.entry, name, reason);
  private readonly argumentLists = new Interner();
  private readonly signatures = {
    [BindingKind.Function]: new Set<number>(),
    [BindingKind.Predicate]: new Set<number>(),
  };
  /** By `textId`, the kind of the last Function or Predicate that had the name. */
  private readonly callableKinds: Uint8Array;

  private readonly checkIndexes = memoize((list: IndexList) => {
    for (const index of list) this.tables.checkString(index, this.fail);
    return true;
  });

  private readonly checkTags = memoize((list: IndexList) => {
    for (const index of list) this.tables.checkName(index, "tag", "plain", "InvalidProgram", this.fail);
    return true;
  });

  /** Also returns a number that lists of the same texts share. */
  private readonly checkArguments = memoize((list: IndexList) => {
    this.tables.checkDistinctNames(list, "argument name", "variable", "InvalidProgram", this.fail);
    return this.argumentLists.list(list.map((index) => this.tables.textId(index)));
  });

  constructor(private readonly tables: Tables) {
    this.callableKinds = new Uint8Array(tables.program.strings.length);
  }

  check(binding: Binding, entry: number): void {
    this.entry = entry;
    const { tables, fail } = this;
    const { kind, name, argumentNames, requiredTags, excludedTags } = binding;
    const rules =
      BINDING_KINDS.get(kind) ??
      fail(
        "InvalidBindingKind",
        `${hexByte(kind)} is not a kind of binding${laterReleaseNote(addedIn.bindingKind(kind))}`,
      );
    const tagged = requiredTags.length + excludedTags.length > 0;
    tables.checkString(name, fail);
    this.checkIndexes(argumentNames);
    if (tagged) [requiredTags, excludedTags].forEach(this.checkIndexes);
    tables.checkName(name, "binding name", rules.form, "InvalidProgram", fail);
    const argumentsId = this.checkArguments(argumentNames);
    if (tagged) [requiredTags, excludedTags].forEach(this.checkTags);
    if (kind === BindingKind.Function || kind === BindingKind.Predicate) this.addSignature(kind, name, argumentsId);
    if (kind === BindingKind.Record) tables.recordsByName.set(tables.textId(name), binding);
    if (binding.id !== NONE) this.addId(binding);
    const { entryAddress } = binding;
    const { length } = tables.program.code;
    if (rules.executable && entryAddress >= length) {
      const found = entryAddress === NONE ? "has no entry address" : `starts at ${entryAddress}`;
      fail("InvalidEntryAddress", `The ${rules.name} ${found}, and the code has ${counted(length, "instruction")}`);
    }
    if (!rules.executable && entryAddress !== NONE) {
      fail("InvalidEntryAddress", `An ${rules.name} has no code, so its entry address must be 0xFFFF`);
    }
  }

  private addSignature(kind: keyof typeof this.signatures, name: number, argumentsId: number): void {
    const nameId = this.tables.textId(name);
    const signature = (argumentsId << 16) | nameId;
    if (this.signatures[kind].has(signature)) {
      const text = quote(this.tables.program.strings[name]!);
      this.fail("InvalidProgram", `${text} is already defined with the same argument names`);
    }
    this.signatures[kind].add(signature);
    if (this.callableKinds[nameId] !== 0 && this.callableKinds[nameId] !== kind) this.clash ??= name;
    this.callableKinds[nameId] = kind;
  }

  private addId(binding: Binding): void {
    const { bindingsById, program } = this.tables;
    const scope = idScope(binding);
    if (!bindingsById.has(scope)) bindingsById.set(scope, new Map());
    const ids = bindingsById.get(scope)!;
    const earlier = ids.get(binding.id);
    if (earlier) {
      this.fail(
        "DuplicateBindingId",
        `The id ${binding.id} already belongs to ${quote(program.strings[earlier.name]!)}`,
      );
    }
    ids.set(binding.id, binding);
  }
}

function checkMetadata(program: Program): void {
  const fail: Fail = (name, reason) => failAt(SectionType.ProgramMetadata, undefined, name, reason);
  const { requiredRegisterCount: registers, requiredCallStackDepth: depth } = handlerMaxima(program.bindings);
  if (program.requiredRegisterCount !== registers || program.requiredCallStackDepth !== depth) {
    fail(
      "InvalidResourceMetadata",
      `The program declares ${counted(program.requiredRegisterCount, "register")} and call depth ` +
        `${program.requiredCallStackDepth}, but must declare the greatest of its handlers: ${registers} and ${depth}`,
    );
  }
  if (!program.strings.includes(program.moduleName)) {
    fail("InvalidStringIndex", `The module name ${quote(program.moduleName)} must also be among the strings`);
  }
}
