/** Generates a large program whose functions each run a few hundred times, as CASM, Lua and JavaScript. */

export interface Sources {
  readonly casm: string;
  readonly lua: string;
  readonly js: string;
}

/** A whole number below `limit`. */
type Random = (limit: number) => number;

const SLOTS = 16;
const MODULUS = 100_003;

/** Statements over a number `x` and an array `state`. `label` is unique in the function. */
const STATEMENTS: readonly ((random: Random, label: string) => Sources)[] = [
  function scramble(random) {
    const [a, b] = [2 + random(500), random(10_000)];
    const line = `x = (x * ${a} + ${b}) % ${MODULUS}`;
    const casm = `load_const k, ${a}; mul x, x, k; load_const k, ${b}; add x, x, k; load_const k, ${MODULUS}; mod x, x, k`;
    return { casm, lua: line, js: `${line};` };
  },
  function branch(random, label) {
    const [edge, a] = [random(MODULUS), random(1000)];
    return {
      casm: `load_const k, ${edge}; lt t, x, k; jmp_if_not ${label}_else, t; load_const k, ${a}; add x, x, k; jmp ${label}; ${label}_else: sub x, x, k; ${label}:`,
      lua: `if x < ${edge} then x = x + ${a} else x = x - ${edge} end`,
      js: `if (x < ${edge}) x += ${a}; else x -= ${edge};`,
    };
  },
  function read(random) {
    const slot = random(SLOTS);
    return {
      casm: `load_const k, ${slot}; arr_get t, state, k; add x, x, t`,
      lua: `x = x + state[${slot + 1}]`,
      js: `x += state[${slot}];`,
    };
  },
  function write(random) {
    const slot = random(SLOTS);
    return {
      casm: `load_const k, 1000; mod t, x, k; load_const k, ${slot}; arr_set state, k, t`,
      lua: `state[${slot + 1}] = x % 1000`,
      js: `state[${slot}] = x % 1000;`,
    };
  },
  function loop(random, label) {
    const count = 2 + random(5);
    return {
      casm: `load_const i, 0; ${label}: arr_get t, state, i; add x, x, t; inc i; load_const k, ${count}; lt t, i, k; jmp_if ${label}, t`,
      lua: `for i = 1, ${count} do x = x + state[i] end`,
      js: `for (let i = 0; i < ${count}; i++) x += state[i];`,
    };
  },
];

function callTo(name: string): Sources {
  return {
    casm: `load_func t, self, "${name}"; call x, t, x, state`,
    lua: `x = ${name}(x, state)`,
    js: `x = ${name}(x, state);`,
  };
}

function define(name: string, body: readonly Sources[]): Sources {
  const lines = (language: keyof Sources): string => body.map((statement) => statement[language]).join("\n  ");
  return {
    casm: `function ${name}(x, state):\n  .reg i, k, t\n  ${lines("casm").replaceAll("; ", "\n  ")}\n  ret x\n`,
    lua: `function ${name}(x, state)\n  ${lines("lua")}\n  return x\nend\n`,
    js: `function ${name}(x, state) {\n  ${lines("js")}\n  return x;\n}\n`,
  };
}

/** A tree of calls: function `n` calls `4n + 1` to `4n + 4`, so one call of the first runs each of them once. */
function defineAll(count: number): Sources[] {
  let seed = 42;
  const random: Random = (limit) => {
    seed = (seed * 16_807) % 2_147_483_647;
    return seed % limit;
  };
  return Array.from({ length: count }, (_, index) => {
    const body = Array.from({ length: 4 + random(9) }, (_, at) =>
      STATEMENTS[random(STATEMENTS.length)]!(random, `after${at}`),
    );
    for (let callee = 4 * index + 1; callee <= 4 * index + 4 && callee < count; callee++) {
      body.splice(random(body.length), 0, callTo(`f${callee}`));
    }
    return define(`f${index}`, body);
  });
}

/** A program of `count` functions that calls each `rounds` times. The JavaScript is run to find the right result. */
export function generateLukewarm(count = 4000, rounds = 800): Sources {
  const functions = defineAll(count);
  const all = (language: keyof Sources): string => functions.map((sources) => sources[language]).join("\n");
  const js = `${all("js")}
const state = Array(${SLOTS}).fill(0);
let total = 0;
for (let round = 0; round < ${rounds}; round++) total += f0(round, state);
`;
  const expected: number = new Function(`${js}return total;`)();
  const lua = `${all("lua")}
local state, total = {}, 0
for i = 1, ${SLOTS} do state[i] = 0 end
for round = 0, ${rounds - 1} do total = total + f0(round, state) end
assert(total == ${expected}, total)
`;
  const casm = `${all("casm")}
function main():
  .reg state, total, first, i, t
  arr_new state
  load_const total, 0
  load_const i, 0
fill:
  arr_insert state, i, total
  inc i
  load_const t, ${SLOTS}
  lt t, i, t
  jmp_if fill, t
  load_func first, self, "f0"
  load_const i, 0
round:
  call t, first, i, state
  add total, total, t
  inc i
  load_const t, ${rounds}
  lt t, i, t
  jmp_if round, t
  load_const t, ${expected}
  eq t, total, t
  jmp_if done, t
  str_of total, total
  err_new total, total
  throw total
done:
  ret
`;
  return { casm, lua, js: `${js}if (total !== ${expected}) throw new Error(String(total));\n` };
}
