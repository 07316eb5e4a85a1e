/** Checks a program against a host's limits, and binds what it imports. */
import type { Bytes } from "../../bytes/view.js";
import { didYouMean } from "../../source/suggest.js";
import { addTo } from "../format/collections.js";
import { GesbError } from "../format/errors.js";
import { type Binding, BindingKind, NONE, type Program } from "../format/model.js";
import { Opcode } from "../format/opcodes.js";
import { readProgram } from "../format/read.js";
import { shorten } from "../format/text.js";
import { validateProgram } from "../format/validate/index.js";
import { type Import, Linkage, type Services } from "../interpreter/linkage.js";
import { callbackFailure, type Diagnostic, GesError, RuntimeFailure } from "../runtime/errors.js";
import type { Limits } from "../runtime/limits.js";
import type { Random } from "../runtime/random.js";
import { Signature } from "../runtime/values.js";
import type { ExternalType } from "./external.js";
import { type Plain, toPlainList, toValue } from "./plain.js";

/**
 * Namespaces of functions: `:math.max` is `extensions.math.max`, and is given its arguments in order. A key such as
 * `"max(a,b)"` serves only calls with those labels.
 */
export type Extensions = Readonly<Record<string, Readonly<Record<string, (...args: Plain[]) => unknown>> | object>>;

export interface Imports {
  readonly extensions: Extensions;
  readonly externalTypes: ReadonlyMap<string, ExternalType>;
}

const LONGEST_NAME = 200;
/** Only this many faults get a suggestion, since finding one takes a search. */
const MAX_SUGGESTIONS = 20;

export function linkFailure(program: Program, code: string, message: string): GesError {
  return new GesError([{ phase: "link", code: `link.${code}`, message, programName: program.moduleName, program }]);
}

/** Reads a file, or validates a program. */
export function checkedProgram(source: Program | Bytes): Program {
  const isFile = !(source as Partial<Program> | undefined)?.code;
  try {
    if (isFile) return readProgram(source as Bytes);
    validateProgram(source as Program);
    return source as Program;
  } catch (cause) {
    if (!(cause instanceof GesbError)) throw cause;
    const { name, message } = cause;
    const linkCode = name === "CyclicCallGraph" ? "link.cyclicCallGraph" : "link.invalidProgram";
    const code = isFile ? `decode.${name[0]!.toLowerCase()}${name.slice(1)}` : linkCode;
    throw new GesError([{ phase: isFile ? "decode" : "link", code, message, cause }]);
  }
}

export function link(program: Program, services: Services, imports: Imports, limits: Limits): Linkage {
  const { requiredRegisterCount: registers, requiredCallStackDepth: depth } = program;
  if (registers > limits.maxRegisterValues) {
    const message = `The program needs ${registers} registers (MaxRegisterValues is ${limits.maxRegisterValues})`;
    throw linkFailure(program, "requiredRegisterCountExceeded", message);
  }
  if (depth > limits.maxCallDepth) {
    const message = `The program nests calls ${depth} deep (MaxCallDepth is ${limits.maxCallDepth})`;
    throw linkFailure(program, "requiredCallStackDepthExceeded", message);
  }
  const linkage = new Linkage(program, services);
  const faults = new Map<Binding, Omit<Diagnostic, "phase">>();
  for (const binding of program.bindings) {
    const isExtension = binding.kind === BindingKind.ExtensionCall;
    if (binding.id === NONE || !(isExtension || binding.kind === BindingKind.ExternalType)) continue;
    const signature = linkage.signature(binding);
    const found = isExtension
      ? findExtension(signature, imports.extensions, services.random)
      : imports.externalTypes.get(signature.name)?.constructorFor(signature.labels);
    if (found) linkage.imports.set(binding, found);
    else if (isExtension)
      faults.set(binding, missingExtension(signature, faults.size < MAX_SUGGESTIONS ? imports.extensions : {}));
    else faults.set(binding, missingConstructor(signature, imports.externalTypes.get(signature.name)));
  }
  if (faults.size > 0) throw new GesError(placed(linkage, faults));
  return linkage;
}

/** A property that the object or its class defines. Those that all objects or functions inherit are out of reach. */
function ownMember(object: unknown, key: string): unknown {
  for (let owner = object; Object(owner) === owner; owner = Object.getPrototypeOf(owner)) {
    if (
      owner !== object &&
      (key === "constructor" || owner === Function.prototype || Object.getPrototypeOf(owner) === null)
    )
      break;
    if (Object.hasOwn(owner as object, key)) return (object as Record<string, unknown>)[key];
  }
  return undefined;
}

function findExtension({ name, id, labels }: Signature, extensions: Extensions, random: Random): Import | undefined {
  const dot = name.indexOf(".");
  const namespace = ownMember(extensions, name.slice(0, dot));
  const extension = ownMember(namespace, id.slice(dot + 1)) ?? ownMember(namespace, name.slice(dot + 1));
  if (typeof extension !== "function") return undefined;
  return (values) => {
    if (values.length !== labels.length)
      throw new RuntimeFailure("invalidExtensionBinding", `:${name} has the wrong number of arguments`, name);
    const args = toPlainList(values, 0);
    const outer = random.enter();
    let result: ReturnType<Import>;
    try {
      result = toValue(extension.apply(namespace, args), 0);
    } catch (thrown) {
      random.leave(outer);
      throw callbackFailure(thrown, "extensionCallFailed", `The extension :${name}`, name);
    }
    const fault = random.leave(outer);
    if (fault) throw fault;
    return result;
  };
}

function missingExtension({ name, id }: Signature, extensions: Extensions): Omit<Diagnostic, "phase"> {
  const known = Object.entries(extensions).flatMap(([namespace, members]) =>
    Object.keys(members ?? {}).map((key) => `${namespace}.${key}`),
  );
  const hint = name.length > LONGEST_NAME ? undefined : didYouMean(name, known);
  const message = `The host has no extension :${shorten(id, LONGEST_NAME)}${hint ? `; ${hint}` : ""}`;
  return { code: "link.missingExtension", symbol: id, message };
}

function missingConstructor({ name, labels }: Signature, type: ExternalType | undefined): Omit<Diagnostic, "phase"> {
  const symbol = new Signature(name, labels.toSorted()).id;
  const shown = shorten(symbol, LONGEST_NAME);
  if (!type?.constructors.length) {
    return { code: "link.missingExternalTypeConstructor", symbol, message: `The host has no constructor :${shown}` };
  }
  const offered = type.constructors.map((fields) => `:${name}(${fields.map((field) => field.name)})`).join(" or ");
  return {
    code: "link.mismatchedExternalTypeConstructor",
    symbol,
    message: `The program constructs :${shown}, but the host has ${offered}`,
  };
}

/** A diagnostic for each use of a missing import, or for each import if the program cannot tell where the uses are. */
function placed(linkage: Linkage, faults: Map<Binding, Omit<Diagnostic, "phase">>): Diagnostic[] {
  const { program } = linkage;
  const uses = new Map<Binding, number[]>();
  program.code.forEach(({ opcode, w1 }, address) => {
    if (opcode === Opcode.CallExternal) addTo(uses, linkage.binding(BindingKind.ExtensionCall, w1), address);
    if (opcode === Opcode.CreateExternalType) addTo(uses, linkage.binding(BindingKind.ExternalType, w1), address);
  });
  const offsetOf = ({ address }: Diagnostic): number => address ?? 0;
  return [...faults]
    .flatMap(([binding, fault]): Diagnostic[] => {
      const addresses = (program.sourceMap && uses.get(binding)) ?? [uses.get(binding)?.[0]];
      return addresses.map((address) => ({
        phase: "link",
        ...fault,
        programName: program.moduleName,
        program,
        address,
      }));
    })
    .sort((a, b) => offsetOf(a) - offsetOf(b));
}
