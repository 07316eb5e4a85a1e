import { describe, expect, test } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { direct } from "../../src/candle/runtime/host/direct.js";
import { restoreSnapshot, saveSnapshot } from "../../src/candle/snapshot/index.js";
import { describeError, InternalError, load, native } from "../../src/candle/vm/index.js";
import { host, programOf, TIERS, thrownBy } from "./support.js";

describe.each(TIERS)("jit %s", (jit) => {
  const programFrom = (lines, functions = {}) => {
    const { bytes, debugInfo } = assemble(lines.join("\n"), { file: "mod.casm" });
    return load(bytes, { jit, debugInfo, plugins: [host(functions)] });
  };

  test("a wrong argument is named with its function, and stack shows the program's frames above the host's", () => {
    const move = native(["number", "string", "number"], () => {});
    const lines = ['.plugin "host" "1"', "function main():", 'load_mod r1, "host"', 'load_func r1, r1, "move"'];
    const program = programFrom([...lines, "load_const r2, 1", "call void, r1, r2, r2", "ret"], { move });
    const error = thrownBy(() => program.createVm().run());
    const message = "Argument 2 of host::move: Expected ObjectRef value, but found Byte value";
    expect(error.stack.split("\n").slice(0, 3)).toEqual([
      `RuntimeError: ${message}`,
      "    at [NATIVE] host::move",
      "    at main::main (mod.casm:6:1)",
    ]);
    expect(error.stack).toContain("errors.test.ts");
    expect(describeError(error)).toMatch(`ValueTypeMismatch Error: ${message}\n   at [NATIVE] host::move\n`);
    expect(describeError(error)).not.toContain("errors.test.ts");
  });

  test("an Error that is thrown again keeps its origin, also through a snapshot", () => {
    const deep = ["function deep():", "inc r1", "ret"];
    const program = programFrom([
      ...deep,
      "function main():",
      'load_func r1, self, "deep"',
      "pcall r1, r2, r1",
      "nop",
      "throw r2",
    ]);
    for (let fuel = 0; fuel < 8; fuel++) {
      const vm = program.createVm();
      const error = thrownBy(() => vm.runFor(fuel) && restoreSnapshot(program, saveSnapshot(vm)).run());
      expect(describeError(error)).toMatch(
        /\n {3}at main::deep \(mod.casm:2:1\)\n.*thrown again at main::main \(mod.casm:8:1\)/s,
      );
    }
  });

  test("a fault in Wick itself is called that, and a hook's fault names the hook", () => {
    const broken = direct(0, () => undefined.field);
    const vm = programOf("function show(a):\nstr_of a, a\nret a", jit, host({ broken })).createVm();
    expect(() => vm.call("host::broken")).toThrow(InternalError);
    const object = vm.newNative({ name: "Broken", display: (data) => data.missing.field }, {});
    expect(() => vm.call("main::show", object)).toThrow('The display hook of Native type "Broken" failed');
  });
});
