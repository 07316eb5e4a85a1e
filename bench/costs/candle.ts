/** The trials of every opcode and every function of `std`, as one CASM program. */
import { pathToFileURL } from "node:url";
import type { CandleValue, Program, Vm } from "wickvm";
import { assemble, load, readExecutable, writeExecutable } from "../built.js";
import { inProject } from "../processes.js";
import { FAMILIES, type Family, type Maker } from "./operands.js";
import { SCENARIOS } from "./scenarios.js";
import { type Subject, subjectsFor } from "./subjects.js";
import { type Ready, type Suite, type Tier, type Trial, untilStopped } from "./suite.js";

const { std }: typeof import("wickvm/std") = await import(pathToFileURL(inProject("dist/std.js")).href);

interface CandleTrial extends Trial {
  /** The module with the subject's functions. */
  readonly module: string;
  readonly makers: readonly Maker[];
}

type Operand = readonly [name: string, make: Maker];

const TEXT = new TextEncoder().encode("a short line\r\n".repeat(500));

/** The host's own time is not Wick's, so these do next to nothing. */
const PLUGIN = std({
  stdout: () => {},
  stderr: () => {},
  stdin: (() => {
    let pieces = 0;
    // It never ends, so `read_all` runs into the memory limit.
    return () => (++pieces % 2 === 0 ? TEXT : "é\n");
  })(),
  args: ["one", "two"],
  time: () => 0,
  clock: () => 0,
  sleep: () => {},
  files: { read: () => TEXT, write: () => {}, exists: () => true, list: () => ["b", "a"] },
});

const COMMON = `
.plugin "std" "1.0.0"
.resource "data" 0
function less(a, b):
    lt a, a, b
    ret a
function capturing(0;8):
    ret
# A copy of a String that shares nothing with it, or else the value itself.
function fresh(a):
    load_func r2, self, "copy"
    pcall r2, r3, r2, a
    eq r3, r2, void
    jmp_if same, r3
    ret r2
same:
    ret a
function copy(a):
    str_to_bytes a, a
    str_from_bytes a, a
    ret a
function main():
    ret
`;

const UNROLLED = 8;

/** `repeat` does the work for ever, `retry` also catches its errors, and `keep` keeps every result or error. */
function moduleOf({ setUp, code }: Subject, name: string): string {
  const local = code.replaceAll(/load_func e, self, (".*")/g, 'load_mod e, "main"\nload_func e, e, $1');
  const copies = Array.from({ length: UNROLLED }, (_, i) => local.replaceAll("@", `${i}`));
  const head = (fn: string): string => `function ${fn}(a, b, c):\n.reg d, e, f, kept, count`;
  return `.module ${name}
${head("once")}\n${setUp}\n${copies[0]}\nret d
${head("repeat")}\n${setUp}\nagain:\n${copies.join("\n")}\njmp again
${head("retry")}
    load_func f, self, "once"
again:
    pcall d, e, f, a, b, c
    jmp again
${head("keep")}
    arr_new kept
    store_global kept, "kept"
again:
    load_mod f, "main"
    load_func f, f, "fresh"
    call d, f, a
    load_func f, self, "once"
    pcall d, e, f, d, b, c
    arr_len count, kept
    eq f, e, void
    jmp_if_not failed, f
    arr_insert kept, count, d
    jmp again
failed:
    arr_insert kept, count, e
    jmp again
`;
}

function choices(families: readonly Family[]): Operand[][] {
  const [first, second] = families;
  if (first === undefined) return [[]];
  const operands = Object.entries<Maker>(FAMILIES[first]);
  if (first === second) return operands.map((operand) => [operand, operand]);
  return choices(families.slice(1)).flatMap((rest) => operands.map((operand) => [operand, ...rest]));
}

const SUBJECTS = [...subjectsFor(Object.keys(PLUGIN.modules.std!)), ...SCENARIOS];

const TRIALS = SUBJECTS.flatMap(({ name, families }, i) =>
  choices(families).map(
    (operands): CandleTrial => ({
      subject: name,
      operands: operands.map(([operand]) => operand),
      fillsMemory: families.includes("limit"),
      module: `m${i}`,
      makers: operands.map(([, make]) => make),
    }),
  ),
);

function loadTrials(jit: Tier): Program {
  const { bytes } = assemble(COMMON + SUBJECTS.map((subject, i) => moduleOf(subject, `m${i}`)).join(""));
  const resources = [{ id: "data", data: new Uint8Array(7) }];
  return load(writeExecutable({ ...readExecutable(bytes), resources }), { plugins: [PLUGIN], jit });
}

function ready(vm: Vm, { module }: CandleTrial, args: readonly CandleValue[]): Ready {
  const run = (fn: string): string | undefined => untilStopped(vm, () => vm.callRef(`${module}::${fn}`, ...args));
  return {
    once() {
      let result: unknown;
      const stop = untilStopped(vm, () => (result = vm.callRef(`${module}::once`, ...args)));
      return stop !== undefined || (Object(result).kind !== undefined && !args.includes(result as CandleValue));
    },
    repeat() {
      const stop = run("repeat");
      return (stop === "RuntimeError" ? run("retry") : stop) === "Timeout";
    },
    keep: () => run("keep"),
    release() {
      vm.setGlobal("kept", null);
      // A call that has failed keeps its frames until the next.
      vm.call("main::main");
    },
  };
}

const programs: Partial<Record<Tier, Program>> = {};

export const CANDLE: Suite<CandleTrial> = {
  name: "opcodes and `std`",
  tiers: ["off", "always"],
  trials: TRIALS,
  async open(tier, maxMemory, size) {
    programs[tier] ??= loadTrials(tier);
    const vm = programs[tier].createVm({ maxMemory });
    // An operand is made once for each position, so that two equal operands are two objects.
    const made = [0, 1, 2].map(() => new Map<Maker, CandleValue>());
    const operand = (make: Maker, position: number): CandleValue => {
      if (!made[position]!.has(make)) made[position]!.set(make, vm.fromJS(make(vm, size)));
      return made[position]!.get(make)!;
    };
    return { vm, prepare: (trial) => ready(vm, trial, trial.makers.map(operand)) };
  },
};
