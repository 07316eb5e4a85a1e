/** Compiles the built-ins into pieces that can be linked. Only the build runs this. */
import { readExecutable } from "../../candle/format/executable.js";
import { type Instruction, InstructionDecoder } from "../../candle/format/instructions.js";
import type { Source } from "../../source/source.js";
import { LIBRARY_MODULE, PLUGIN_MODULE } from "../abi.js";
import type { Binding } from "./analysis/scopes.js";
import { placeVariables, resolveNames } from "./analysis/storage.js";
import { walkModule } from "./analysis/walk.js";
import {
  type AnyNode,
  type acorn,
  identifier,
  intrinsic,
  isFunction,
  literal,
  make,
  type Statement,
  statement,
  staticKey,
} from "./ast.js";
import { writeModule, writePending } from "./emit/module.js";
import { Output } from "./emit/output.js";
import {
  type Builtin,
  type Fragment,
  type LibraryFunction,
  type LibraryIndex,
  Needs,
  type Piece,
} from "./library-format.js";
import { ModuleSyntax } from "./modules.js";
import { parse } from "./parse.js";
import { Problems } from "./problems.js";

export interface CompiledLibrary {
  readonly index: LibraryIndex;
  readonly code: string;
}

/** A member of a built-in class or object: its key, and the expression for its value. */
type StaticMember = readonly [key: string, value: AnyNode | null | undefined];

/** The statements that mark a class or a public object as a built-in, to come after all that completes it. */
function sealing(node: Statement, globals: readonly string[]): Statement[] {
  const isClass = node.type === "ClassDeclaration";
  const { id, init } =
    node.type === "VariableDeclaration" ? node.declarations[0]! : { id: isClass && node.id, init: null };
  const { name = "" } = (id || {}) as acorn.Identifier;
  if (!isClass && !(init?.type === "ObjectExpression" && globals.includes(name))) return [];
  const seal = (target: AnyNode, path: string): Statement =>
    statement(intrinsic(node, "sealBuiltin", target as never, literal(node, path)));
  const prototype = make(node, "MemberExpression", {
    object: identifier(node, name),
    property: literal(node, "prototype"),
    computed: true,
    optional: false,
  });
  return [seal(identifier(node, name), name), ...(isClass ? [seal(prototype, `${name}.prototype`)] : [])];
}

function withSeals(body: readonly Statement[], globals: readonly string[]): Statement[] {
  const result: Statement[] = [];
  let due: Statement[] = [];
  for (const node of body) {
    if (node.type.endsWith("Declaration")) result.push(...due.splice(0), node);
    else result.push(node);
    if (node.type.endsWith("Declaration")) due = sealing(node, globals);
  }
  return result.concat(due);
}

function staticMembers(node: Statement): [name: string, StaticMember[]] | undefined {
  if (node.type === "ClassDeclaration") {
    const members = node.body.body.filter((member) => member.type !== "StaticBlock").filter((member) => member.static);
    const isAccessor = (member: (typeof members)[number]): boolean => "kind" in member && member.kind !== "method";
    return [node.id.name, members.map((member) => [staticKey(member) ?? "", isAccessor(member) ? null : member.value])];
  }
  const { id, init } = node.type === "VariableDeclaration" ? node.declarations[0]! : { id: undefined, init: undefined };
  if (init?.type !== "ObjectExpression") return undefined;
  const properties = init.properties.filter((property) => property.type === "Property");
  return [
    (id as acorn.Identifier).name,
    properties.map((item) => [staticKey(item) ?? "", item.kind === "init" ? item.value : null]),
  ];
}

/** What a script's compiler may take for granted about a value of the library. */
function describe(output: Output, value: AnyNode | null | undefined): Builtin {
  if (!value) return {};
  const isNegated = value.type === "UnaryExpression" && value.operator === "-";
  const number = isNegated ? value.argument : value;
  if (number.type === "Literal" && Number.isFinite(number.value))
    return { constant: (isNegated ? -1 : 1) * (number.value as number) };
  const fn = isFunction(value) ? output.notes.functions.get(value) : output.notes.references.get(value)?.binding?.fn;
  return fn && fn.captures.size === 0 ? { callee: output.calleeOf(fn) } : {};
}

/** Cuts the library's code into pieces, and finds what each needs. */
class Cutter {
  code = "";
  readonly decoder: InstructionDecoder;

  constructor(
    private readonly bytes: Uint8Array,
    private readonly pluginFunctions: ReadonlySet<string>,
  ) {
    this.decoder = new InstructionDecoder(bytes);
  }

  instructions(from: number, to: number): Instruction[] {
    const all: Instruction[] = [];
    for (let at = from; at < to; at = all.at(-1)!.next) all.push(this.decoder.at(at));
    return all;
  }

  cut(instructions: readonly Instruction[]): Piece {
    const needs = new Needs();
    let isPlugin = false;
    for (const { opcode, operands } of instructions) {
      const text = operands.at(-1) as string;
      if (opcode!.name === "NewString") needs.mention(text);
      else if (opcode!.name === "LoadGlobal") needs.globals.add(text);
      else if (opcode!.name === "LoadFunction" && !isPlugin) needs.functions.add(text);
      else if (opcode!.name === "LoadFunction") {
        if (!this.pluginFunctions.has(text)) throw new Error(`The library calls js.${text}, which the plugin lacks`);
        needs.operation(text);
      }
      isPlugin = opcode!.name === "LoadModule" && text === PLUGIN_MODULE;
    }
    const from = this.code.length;
    const bytes = this.bytes.subarray(instructions[0]?.address ?? 0, instructions.at(-1)?.next ?? 0);
    this.code += btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    const lists = Object.entries(needs).flatMap(([kind, names]) => (names.size > 0 ? [[kind, [...names]]] : []));
    return { from, to: this.code.length, ...Object.fromEntries(lists) };
  }
}

/** `source` is all the library's files as one, and `globals` are the names that scripts can use. */
export function compileLibrary(
  source: Source,
  globals: readonly string[],
  pluginFunctions: ReadonlySet<string>,
): CompiledLibrary {
  const problems = new Problems();
  const output = new Output(problems, undefined);
  const body = withSeals(new ModuleSyntax(source, parse(source, problems), () => false).body, globals);
  const members = new Map(body.map(staticMembers).filter((entry) => entry !== undefined));
  const walked = walkModule(output, source, LIBRARY_MODULE, body);
  output.notes.hasClosableIterators = true;
  resolveNames(walked);
  placeVariables(walked, output, false);
  const { bindings } = walked.fn.body;
  // The compiler and the plugin call these by their names, so they must have first choice.
  for (const [binding] of walked.fn.body.hoisted) output.calleeOf(binding.fn!);
  writeModule(output, walked.fn, body, false);
  writePending(output);
  problems.check();

  const builtins: Record<string, Builtin> = {};
  for (const name of globals) {
    const { fn } = bindings.get(name) as Binding;
    builtins[name] = fn ? { callee: output.calleeOf(fn) } : {};
    for (const [key, value] of members.get(name) ?? []) builtins[`${name}.${key}`] = describe(output, value);
  }

  output.builder.topLevel().nop();
  const { modules, code } = readExecutable(output.builder.build({ lint: false }).bytes);
  const cutter = new Cutter(code, pluginFunctions);
  const records = modules[0]!.functions;
  const ends = [...records.map(({ entry }) => entry), code.length].sort((a, b) => a - b);
  const functions: Record<string, LibraryFunction> = {};
  const fragments: Fragment[] = [];
  const owners: Record<string, string> = {};
  for (const [id, { name, entry, parameters, captures }] of records.entries()) {
    const instructions = cutter.instructions(entry, ends.find((end) => end > entry)!);
    if (name !== walked.fn.compiledName) {
      functions[name] = { ...cutter.cut(instructions), parameters, captures, info: output.infos[id]! };
      continue;
    }
    const marks = instructions.flatMap(({ opcode }, i) => (opcode!.name === "Nop" ? i : []));
    for (const [i, mark] of output.marks.slice(0, -1).entries()) {
      const part = instructions.slice(marks[i]! + 1, marks[i + 1]);
      if (part.length > 0) fragments.push({ ...mark, ...cutter.cut(part) });
      for (const { opcode, operands } of part)
        if (opcode!.name === "StoreGlobal") owners[operands[0] as string] ??= mark.owner;
    }
  }
  return { index: { functions, fragments, owners, builtins }, code: cutter.code };
}
