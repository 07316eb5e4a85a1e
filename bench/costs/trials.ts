/** Turns the subjects into one program, and into trials: a subject with one choice of operands. */
import { pathToFileURL } from "node:url";
import type { CandleValue, Program, Vm } from "wickvm";
import { assemble, load, readExecutable, writeExecutable } from "../built.js";
import { inProject } from "../processes.js";
import { FAMILIES, type Family, type Maker } from "./operands.js";
import { SCENARIOS } from "./scenarios.js";
import { type Subject, subjectsFor } from "./subjects.js";

const { std }: typeof import("wickvm/std") = await import(pathToFileURL(inProject("dist/std.js")).href);

export const TIERS = ["off", "always"] as const;
export type Tier = (typeof TIERS)[number];

export interface Trial {
  readonly subject: Subject;
  /** The module with the subject's functions. */
  readonly module: string;
  readonly operands: readonly (readonly [name: string, make: Maker])[];
}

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

function choices(families: readonly Family[]): Trial["operands"][] {
  const [first, second] = families;
  if (first === undefined) return [[]];
  const operands = Object.entries<Maker>(FAMILIES[first]);
  if (first === second) return operands.map((operand) => [operand, operand]);
  return choices(families.slice(1)).flatMap((rest) => operands.map((operand) => [operand, ...rest]));
}

const SUBJECTS = [...subjectsFor(Object.keys(PLUGIN.modules.std!)), ...SCENARIOS];

export const TRIALS: readonly Trial[] = SUBJECTS.flatMap((subject, i) =>
  choices(subject.families).map((operands) => ({ subject, module: `m${i}`, operands })),
);

export function loadTrials(jit: Tier): Program {
  const { bytes } = assemble(COMMON + SUBJECTS.map((subject, i) => moduleOf(subject, `m${i}`)).join(""));
  const resources = [{ id: "data", data: new Uint8Array(7) }];
  return load(writeExecutable({ ...readExecutable(bytes), resources }), { plugins: [PLUGIN], jit });
}

export function describe({ subject, operands }: Trial): string {
  return `\`${subject.name}\`${operands.length > 0 ? " of " : ""}${operands.map(([name]) => name).join(", ")}`;
}

/** Makes each operand once for each position, so that two equal operands are two objects. */
export function operandStore(vm: Vm, size: number): (trial: Trial) => CandleValue[] {
  const made = [0, 1, 2].map(() => new Map<Maker, CandleValue>());
  return ({ operands }) =>
    operands.map(([, make], position) => {
      if (!made[position]!.has(make)) made[position]!.set(make, vm.fromJS(make(vm, size)));
      return made[position]!.get(make)!;
    });
}

/** Calls one of a trial's endless functions, and gives the type of the error that ends it. */
export function runUntilStopped(vm: Vm, trial: Trial, fn: string, args: readonly CandleValue[]): string {
  try {
    vm.call(`${trial.module}::${fn}`, ...args);
  } catch (error) {
    const { name } = error as Error;
    if (name === "Timeout") vm.discardCall();
    if (["Timeout", "MemoryLimit", "RuntimeError"].includes(name)) return name;
    throw error;
  }
  throw new Error(`${describe(trial)} ended by itself`);
}
