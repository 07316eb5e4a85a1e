import { describe, expect, test } from "vitest";
import { run, vmCases } from "../support/run.js";

const groups = [...new Set(vmCases.map(({ name }) => name.split("/")[0]))];

function inSlices(fuel: number) {
  return (vm) => {
    while (vm.runFor(fuel) === "paused");
    return vm.exitStatus;
  };
}

const MODES = {
  compiled: (bytes) => run(bytes, { jit: "always" }),
  "compiled when hot": (bytes) => run(bytes),
  "compiled, pausing": (bytes) => run(bytes, { jit: "always" }, {}, inSlices(53)),
  "under the documented collector": (bytes) => run(bytes, {}, { collector: true }),
};

describe.each(groups)("%s", (group) => {
  const cases = vmCases.filter(({ name }) => name.split("/")[0] === group);

  test("interpreted, each case gives the reference's result", () => {
    for (const { name, bytes, stdout, exit, error, loadError } of cases) {
      const { trace: _trace, fuel: _fuel, ...outcome } = run(bytes, { jit: "off" });
      expect(outcome, name).toEqual({ stdout, exit, error, loadError });
    }
  });

  test.each(Object.entries(MODES))("%s, so does it, with the same trace and fuel", (_, runInMode) => {
    for (const { name, bytes } of cases) expect(runInMode(bytes), name).toEqual(run(bytes, { jit: "off" }));
  });
});
