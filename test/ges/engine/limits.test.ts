import { expect, test } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { GesError, Host } from "../../../src/ges/index.js";
import { hostWith } from "./support.js";

const times = (count, seed, step) => `:Range(1, ${count})[:fold x be ${seed}, i => ${step}]`;
const SHARED = times(200, "[1]", "[x, x]");
const DEEP = times(5000, "[]", "[x]");
const LONG_TEXT = times(22, "'ab'", "x + x");

test.for([
  ["doubling a text", `emit Say(${times(100, "'a'", "x + x")})`, "MaxTextLength"],
  ["doubling a list", `emit Say(${times(100, "[1]", "x | x")})`, "MaxCollectionItems"],
  ["a huge range", "emit Say(:Range(1, 1000000000000)[:sum i => i * i])", "MaxExecutionSteps"],
  ["a huge range as a list", "emit Say(:Range(1, 1000000000) as :List)", "MaxRangeItems"],
  ["shuffling a huge range", "emit Say(:Range(1, 1000000000)[:shuffle])", "MaxRangeItems"],
  ["searching a huge range", "emit Say([1][:contains any :Range(2, 1000000000000)])", "MaxLoopIterations"],
  ["a huge roll", "emit Say(roll dice 30000d6)", "MaxDiceCount"],
  ["a huge product", "let a be :Range(1, 5000) as :List; emit Say(a * a)", "MaxGeneratedCollectionItems"],
  ["printing a deep list", `emit Say(${DEEP} as :Text)`, "MaxValueDepth"],
  ["comparing deep lists", `emit Say(${DEEP} = ${DEEP})`, "MaxValueDepth"],
  ["giving the host a deep list", `emit Say(${DEEP})`, "MaxValueDepth"],
  ["deep lists of tags", `emit Say(1) with ${DEEP}`, "MaxValueDepth"],
  ["parsing a deep list", `emit Say(parse ${times(10, "'['", "x + x")})`, "MaxLiteralDepth"],
  ["comparing shared parts", `emit Say(${SHARED} = ${SHARED})`, "MaxWork"],
  ["printing shared parts", `emit Say(${SHARED} as :Text)`, "MaxWork"],
  ["giving the host shared parts", `emit Say(${SHARED})`, "MaxWork"],
  ["reading a long text often", `let t be ${LONG_TEXT}; emit Say(${times(9000, 0, "x + t[:count]")})`, "MaxWork"],
  [
    "splitting a long text often",
    `let t be ${LONG_TEXT}; emit Say(${times(9000, 0, "x + t[:split on 'c'][:count]")})`,
    "MaxWork",
  ],
  ["messages without end", "emit Go", "MaxProcessedEventsPerRun"],
])(
  "%s ends in a limit, and the host goes on",
  ([, code, name]) => {
    const { host, lines, instance } = hostWith(`on Go { ${code} }`);
    host.send("Go");
    expect(host.run().limit).toMatchObject({ name, message: expect.stringContaining(name) });
    instance.detach();
    host.send("Say", ["still here"]);
    while (!host.isIdle) host.run();
    expect(lines.at(-1)).toBe("still here");
  },
  60_000,
);

test("delayed messages cannot hold memory without end", () => {
  const source = "on Go { emit after 1000s Keep(:Range(1, 9000) as :List); emit Go }\non Keep(_ list) {}";
  const { host, lines, instance } = hostWith(source, {
    limits: { maxQueuedBytes: 1e6, maxProcessedEventsPerRun: 1000 },
  });
  host.send("Go");
  expect(host.run().limit.name).toBe("MaxQueuedBytes");
  expect(host.pendingCount).toBeLessThan(30);

  host.load(compile("on Other { emit after 1s Other; emit Say('heard') }"));
  host.send("Other");
  expect([host.run().state, lines]).toEqual(["waiting", ["heard"]]);
  expect(instance.cancelDelayed()).toBeGreaterThan(0);
  expect(host.pendingCount).toBe(1);
});

test("thousands of handlers of one message cannot make a run long", () => {
  const { host } = hostWith("on Go { for a from 1 to 200 and b from 1 to 200 {} }\n".repeat(2000));
  host.send("Go");
  expect(host.run()).toMatchObject({ state: "limit", limit: { name: "MaxWorkPerRun" } });
}, 60_000);

test("a chain of calls too deep for the engine's stack runs when the limits allow it", () => {
  const chain = Array.from({ length: 9000 }, (_, n) => `function f${n}(_ x) be f${n + 1}(x)`).join("\n");
  const program = compile(`${chain}\nfunction f9000(_ x) be x + 1\non Go { emit Say(f0(1)) }`);
  expect(() => new Host().load(program)).toThrow(GesError);
  const { host, lines } = hostWith(program, { jit: "eager", limits: { maxCallDepth: 1e4, maxRegisterValues: 6e4 } });
  host.send("Go");
  host.run();
  expect(lines).toEqual(["2"]);
}, 60_000);

test.for([false, "eager"])("exactly the limit is allowed (jit: %s)", (jit) => {
  const outcome = (limits) => {
    const { host } = hostWith("on Go { emit Say(:List[:select i from 1 to 5 => i]) }", { jit, limits });
    host.send("Go");
    return host.run();
  };
  const enough = {
    maxExecutionSteps: outcome({}).opcodes,
    maxLoopIterations: 5,
    maxGeneratedCollectionItems: 5,
    maxRangeItems: 5,
  };
  expect(outcome(enough).limit).toBeUndefined();
  for (const [name, limit] of Object.entries(enough)) {
    expect(outcome({ [name]: limit - 1 }).limit).toMatchObject({ name: `M${name.slice(1)}`, limit: limit - 1 });
  }
});

test("a misspelt limit is refused", () => {
  expect(() => new Host({ limits: { maxSteps: 1 } })).toThrow("no limit named maxSteps");
});
