import { describe, expect, onTestFinished, test, vi } from "vitest";
import { DirectObject } from "../../src/candle/runtime/host/direct.js";
import { Measurement } from "../../src/candle/runtime/memory/measurement.js";
import { ARRAY_SIZE, ELEMENT_SIZE, stringSize } from "../../src/candle/runtime/memory/sizes.js";
import { StringObject } from "../../src/candle/runtime/values/values.js";
import { MemoryLimit, Timeout } from "../../src/candle/vm/index.js";
import { programOf } from "../std/support.js";
import { TIERS } from "../support/run.js";

const MiB = 2 ** 20;
const BYTES_PER_ARRAY = ARRAY_SIZE + ELEMENT_SIZE;

const SOURCE = `
function hold(n):
    .reg kept, i, x
    arr_new kept
    store_global kept, "kept"
again:
    arr_len i, kept
    arr_new x
    arr_insert kept, i, x
    lt x, i, n
    jmp_if again, x
    ret
# Makes n Maps that it does not keep, and goes round an empty loop so many times after each.
function litter(n, turns):
    .reg x, i, zero
    load_const zero, 0
again:
    map_new x
    mov i, turns
wait:
    dec i
    gt x, i, zero
    jmp_if wait, x
    dec n
    gt x, n, zero
    jmp_if again, x
    ret n
function main():
    ret`;

function spyOn(object, method) {
  const spy = vi.spyOn(object, method);
  onTestFinished(() => spy.mockRestore());
  return spy;
}

describe.each(TIERS)("with jit %s", (tier) => {
  const program = programOf(SOURCE, {}, tier);

  function filled(share, limit = 4 * MiB) {
    const vm = program.createVm({ maxMemory: limit });
    vm.call("main::hold", (share * limit) / BYTES_PER_ARRAY);
    return vm;
  }

  test("a program that does nothing but make garbage near its limit is soon refused, and told why", () => {
    const vm = filled(0.97);
    const runs = spyOn(Measurement.prototype, "run");
    expect(() => vm.call("main::litter", 1e9, 0)).toThrow(
      /holds 40\d+ bytes, and the limit is 4194304\. It keeps filling/,
    );
    expect(runs.mock.calls.length).toBeLessThan(8);
  });

  test("it goes on if it has room, or does other work too, or stops in time", () => {
    expect(filled(0.75).call("main::litter", 50_000, 0)).toBe(0);
    expect(filled(0.97).call("main::litter", 4000, 12)).toBe(0);
    expect(filled(0.99).call("main::litter", 300, 0)).toBe(0);
  });

  test("any other refusal gives figures that pass the limit", () => {
    const vm = filled(0.9);
    const sum = (error) => Number(error.message.match(/holds (\d+)/)[1]) + Number(error.message.match(/for (\d+)/)[1]);
    expect(() => vm.call("via::repeat", "x", MiB / 4)).toThrow(
      expect.toSatisfy((error) => error instanceof MemoryLimit && sum(error) > 4 * MiB),
    );
  });

  /** Each look at the clock finds it a millisecond later. */
  function tickingClock() {
    let now = 0;
    spyOn(performance, "now").mockImplementation(() => ++now);
  }

  /** Goes on after each timeout, and gives how many there were. */
  function timeoutsOf(vm, inPause = () => {}) {
    let step = () => vm.call("main::litter", 1, 0);
    for (let timeouts = 0; timeouts < 1000; timeouts++) {
      try {
        step();
        return timeouts;
      } catch (error) {
        if (!(error instanceof Timeout)) throw error;
      }
      inPause();
      step = () => vm.resume();
    }
    return Number.POSITIVE_INFINITY;
  }

  function aboutToMeasure() {
    const vm = filled(0.7, 8 * MiB);
    vm.machine.setRoom(0);
    vm.timeout = 8;
    tickingClock();
    return vm;
  }

  test("a timeout stops a measurement, which then goes on from where it was and gives the same room", () => {
    const vm = aboutToMeasure();
    const timeouts = timeoutsOf(vm);
    expect(timeouts).toBeGreaterThan(1);
    expect(timeouts).toBeLessThan(30);
    expect(Math.abs(8 * MiB - vm.machine.room - vm.memoryUsed())).toBeLessThan(2000);
  });

  test("a host that looks at the heap in each pause does not hold the program up", () => {
    const vm = aboutToMeasure();
    expect(timeoutsOf(vm, () => vm.memoryUsed())).toBeLessThan(4);
  });

  test("what the host lets go of in a pause does not count", () => {
    const vm = aboutToMeasure();
    expect(() => vm.call("main::litter", 1, 0)).toThrow(Timeout);
    vm.setGlobal("kept", null);
    vm.setGlobal("other", new Uint8Array(7 * MiB));
    expect(vm.memoryUsed()).toBeLessThan(7.1 * MiB);
  });

  test("data that the host has let go of in a pause never gets a program refused for being near its limit", () => {
    tickingClock();
    // One of these pauses falls in the measurement that would have been the last.
    for (let pauses = 1, isRefused = false; !isRefused; pauses++) {
      const vm = filled(0.97);
      vm.timeout = 5;
      for (let i = 0; i < pauses && !isRefused; i++) {
        try {
          i === 0 ? vm.call("main::litter", 1e9, 0) : vm.resume();
        } catch (error) {
          isRefused = error instanceof MemoryLimit;
        }
      }
      vm.timeout = Number.POSITIVE_INFINITY;
      vm.setGlobal("kept", null);
      expect(vm.call("main::litter", 1, 0)).toBe(0);
    }
  });
});

test("direct objects and attachments are counted once, through cycles and at any depth", () => {
  class Cell extends DirectObject {
    held = [];
    ownSize = () => 100;
    contents = () => this.held;
  }
  const vm = programOf().createVm();
  const before = vm.memoryUsed();
  const first = new Cell({ name: "Cell" }, null);
  const text = StringObject.of("shared");
  let last = first;
  for (let i = 0; i < 50_000; i++) {
    const next = new Cell({ name: "Cell" }, null);
    last.held = [1, undefined, text, first, Object.assign([], { attached: next })];
    last = next;
  }
  vm.machine.pinned = new Map([[first, 1]]);
  const expected = 100 + 50_000 * (100 + ARRAY_SIZE) + stringSize(6);
  // Twice, since the second marking meets the marks of the first.
  expect([vm.memoryUsed() - before, vm.memoryUsed() - before]).toEqual([expected, expected]);
});
