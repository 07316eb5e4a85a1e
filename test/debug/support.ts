import { testPlugin } from "../../examples/plugins/test.mjs";
import { assemble, ProgramBuilder, SELF } from "../../src/candle/casm/index.js";
import { load } from "../../src/candle/vm/index.js";

/** The number of the line that ends in `# mark`. */
export function lineOf(source: string, mark: string) {
  const index = source.split("\n").findIndex((line) => line.endsWith(`# ${mark}`));
  if (index < 0) throw new Error(`No line is marked ${mark}`);
  return index + 1;
}

/** Natives that wait, call back and use fuel. */
export const host = {
  name: "host",
  version: "1.0.0",
  modules: {
    host: {
      later: { params: ["number"], call: (_vm, n) => new Promise((resolve) => setTimeout(resolve, 1, n + 1)) },
      refuse: { params: [], call: (vm) => Promise.reject(vm.error("InvalidInput", "refused")) },
      burn: { params: ["number"], call: (vm, n) => vm.useFuel(n) },
      nested: { params: ["value"], call: (vm, callee) => vm.call(callee) },
      nestedAsync: { params: ["value"], call: (vm, callee) => vm.callAsync(callee) },
      thrice: {
        params: ["value"],
        call: (vm, callee) => vm.callThen(callee, [], [callee, 1]),
        resume(vm, state) {
          vm.useFuel(100);
          const [callee, done] = state.values();
          return done < 3 ? vm.callThen(callee, [], [callee, done + 1]) : null;
        },
      },
    },
  },
};

export function programOf(source: string, { plugins = [] as object[], withInfo = true } = {}) {
  const { bytes, debugInfo } = assemble(source);
  return load(bytes, {
    plugins: [testPlugin(() => {}), host, ...plugins],
    debugInfo: withInfo ? debugInfo : undefined,
  });
}

export const SQUARES = `function square(n):
    .reg result
    mul result, n, n # multiply
    ret result # return

function main(): # header
    .reg square, i, limit, value, all
    load_func square, self, "square" # first
    arr_new all
    store_global all, "squares"
    load_const i, 0
    load_const limit, 3
again: # label
    call value, square, i # call
    arr_insert all, i, value # insert
    inc i
    lt value, i, limit
    jmp_if again, value
    exit i # exit
    ret
`;

export const TOY_SOURCE = `fun double(x) = x + x
let n = 0
while n < 3 do n = n + 1
exit double(n) + double(1)
`;

/** What a compiler would make of TOY_SOURCE: several instructions, and several columns, to a line. */
export function buildToy(file: string) {
  const program = new ProgramBuilder();
  const module = program.module("main");
  const at = (line: number, column: number) => ({ file, line, column });
  const double = module.function("double", { parameters: ["x"] });
  const [x] = double.parameters;
  double.at(at(1, 17)).add(x, x, x).ret(x);
  const main = module.function("main");
  const [n, a, b, callee] = [main.register("n"), main.register(), main.register(), main.register()];
  const [test, done] = [main.label(), main.label()];
  main.at(at(2, 1)).loadConst(n, 0);
  main.place(test).at(at(3, 7)).loadConst(a, 3).lt(a, n, a).jmpIfNot(done, a);
  main.at(at(3, 16)).inc(n).jmp(test);
  main.place(done).at(at(4, 6)).loadFunc(callee, SELF, "double").call(a, callee, n);
  main.at(at(4, 18)).loadConst(b, 1).call(b, callee, b);
  main.at(at(4, 1)).add(a, a, b).exit(a).ret();
  return program.build();
}

export const SCRIPT_SOURCE = `function add(x) {
  total += x; last = x
}
let total = 0, last
try {
  twice(add)
  let inner = 5
} finally {}
exit(total)
`;

/**
 * What a compiler might make of SCRIPT_SOURCE. `total` is in a box and `last` in a global. `twice` is a hidden helper,
 * and the body of the `try` is an inline function.
 */
export function buildScript(file = "a.script") {
  const program = new ProgramBuilder({ language: "script" }).source(file, SCRIPT_SOURCE);
  program.variable("last", { global: "script:last", file }).variable("foreign", { global: "g", file: "b.script" });
  program.topLevel({ frame: "hidden" }).loadMod(0, "main").loadFunc(0, 0, "main").call(0, 0).exit(0);
  const module = program.module("main");
  const at = (line: number, column: number) => ({ file, line, column });
  const [zero, box] = [9, 1];

  const add = module.function("f1", { parameters: ["x"], captures: 1, displayName: "add" });
  add.variable("total", { register: 2, element: 0 });
  add.statement(at(2, 3)).loadConst(zero, 0).arrGet(3, 2, zero);
  add.at(at(2, 9)).add(3, 3, 1).arrSet(2, zero, 3);
  add.statement(at(2, 15)).storeGlobal(1, "script:last").ret();

  const twice = module.function("twice", { parameters: 1, frame: "hidden" });
  twice.statement({ file: "library", line: 1, column: 1 });
  twice.loadConst(2, 1).call(3, 1, 2).inc(2).call(3, 1, 2).ret();

  const body = module.function("try1", { parameters: 1, frame: "inline" });
  body.statement(at(6, 3)).loadFunc(2, SELF, "twice").call(2, 2, 1).nop();
  body.statement(at(7, 3)).loadConst(2, 5).nameRegister(2, "inner").ret();

  const main = module.function("main", { displayName: "(script)" });
  main.statement(at(4, 1)).arrNew(box).loadConst(zero, 0).arrInsert(box, zero, zero);
  main.variable("total", { register: box, element: 0 }, main.count);
  main.loadFunc(2, SELF, "f1").closureNew(2, 2, box).nameRegister(2, "add");
  main.statement(at(5, 1)).loadFunc(3, SELF, "try1").pcall(3, 4, 3, 2).nop();
  main.statement(at(9, 1)).arrGet(3, box, zero).ret(3);
  return program.build();
}
