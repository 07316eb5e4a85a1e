import { counted } from "../../../bytes/text.js";
import { postorder } from "../collections.js";
import { GesbError } from "../errors.js";
import { BindingKind, type Instruction, NONE, type Program } from "../model.js";
import { Opcode, opcodeInfo } from "../opcodes.js";
import { shorten } from "../text.js";
import { failInCode, type Tables } from "./tables.js";

/** The code from one entry address up to the next. */
export interface Routine {
  readonly start: number;
  end: number;
  /** The indexes of the routines that its instructions call, reachable or not. */
  readonly callees: number[];
  /** The frame with which it starts; -1 until that is known. */
  arity: number;
  /** These three are filled in by `walkFrames`. `registers` and `depth` include what it calls. */
  maxFrame: number;
  registers: number;
  depth: number;
}

export interface Routines {
  /** In order of address. */
  readonly all: readonly Routine[];
  /** Indexes into `all`, each after those that it calls. */
  readonly calleesFirst: readonly number[];
  /** The routine that holds an address. Code before the first entry has none. */
  at(address: number): Routine | undefined;
}

/** The addresses at which bindings and calls enter the code: 1 at each of them. */
export function markEntries({ bindings, code }: Program): Uint8Array {
  const entries = new Uint8Array(code.length);
  for (const { entryAddress } of bindings) if (entryAddress !== NONE) entries[entryAddress] = 1;
  for (let address = 0; address < code.length; address++) {
    if (code[address]!.opcode === Opcode.Call) entries[code[address]!.w2] = 1;
  }
  return entries;
}

/** The entry address that an instruction calls, or `NONE`. */
export function callTarget(tables: Tables, { opcode, w1, w2 }: Instruction): number {
  if (opcode === Opcode.Call) return w2;
  if (opcode === Opcode.CreateRecord) return tables.bindingWithId(BindingKind.Record, w1)!.entryAddress;
  if (opcode === Opcode.CastCustom) return tables.recordsByName.get(tables.textId(w2))?.entryAddress ?? NONE;
  return NONE;
}

/** Divides the code into routines, checks that they call each other without a cycle, and settles their arities. */
export function findRoutines(tables: Tables): Routines {
  const { program } = tables;
  const { code } = program;
  const entries = markEntries(program);
  const all: Routine[] = [];
  const indexAt = new Int32Array(code.length);
  for (let address = 0; address < code.length; address++) {
    if (entries[address]) {
      if (all.length > 0) all[all.length - 1]!.end = address;
      all.push({ start: address, end: code.length, callees: [], arity: -1, maxFrame: 0, registers: 0, depth: 0 });
    }
    indexAt[address] = all.length - 1;
  }
  for (let address = all[0]?.start ?? code.length; address < code.length; address++) {
    const target = callTarget(tables, code[address]!);
    if (target !== NONE) all[indexAt[address]!]!.callees.push(indexAt[target]!);
  }
  const calleesFirst = postorder(
    all.length,
    all.keys(),
    (index) => all[index]!.callees,
    (path, to) => {
      const cycle = [...path.slice(path.indexOf(to)), to].map((index) => all[index]!.start);
      throw new GesbError("CyclicCallGraph", `Recursion is not allowed, but ${describeCycle(program, cycle)}`);
    },
  );
  const routines = { all, calleesFirst, at: (address: number) => all[indexAt[address]!] };
  settleArities(program, routines);
  return routines;
}

function describeCycle({ bindings, strings }: Program, starts: number[]): string {
  const describe = (start: number): string => {
    const binding = bindings.find(({ entryAddress }) => entryAddress === start);
    return `${binding ? shorten(strings[binding.name]!, 60) : "the routine"} at ${start}`;
  };
  const steps =
    starts.length <= 6
      ? starts.map(describe)
      : [...starts.slice(0, 3).map(describe), `(${starts.length - 5} more)`, ...starts.slice(-2).map(describe)];
  return `these calls form a cycle: ${steps.join(" -> ")}`;
}

function settleArities({ bindings, code }: Program, routines: Routines): void {
  const settle = (entryAddress: number, arity: number, place: number, claimant: string): void => {
    const routine = routines.at(entryAddress)!;
    if (routine.arity === -1) routine.arity = arity;
    if (routine.arity === arity) return;
    const takes = `The routine at ${entryAddress} takes ${counted(routine.arity, "argument")}`;
    failInCode(place, "InvalidResourceMetadata", `${takes}, but ${claimant} gives it ${arity}`);
  };
  for (const { kind, entryAddress, argumentNames } of bindings) {
    const arity = kind === BindingKind.MessageNameHandler ? 1 : argumentNames.length;
    if (entryAddress !== NONE) settle(entryAddress, arity, entryAddress, "another binding");
  }
  let staged = 0;
  for (let address = 0; address < code.length; address++) {
    const { opcode, w2 } = code[address]!;
    if (opcode === Opcode.Call) settle(w2, staged, address, "this Call");
    staged = opcodeInfo(opcode)!.staging === "stage" ? staged + 1 : 0;
  }
}
