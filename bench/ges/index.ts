/** The benchmark's section on Game Event Script. The size of its bundle is measured with the other bundles. */
import assert from "node:assert/strict";
import { LuaFactory } from "wasmoon";
import type { Log } from "../race.js";
import { duration, type Findings, ratio, type Target } from "../report.js";
import { medians, perOperation } from "../statistics.js";
import { compile, Host, writeProgram } from "./built.js";
import { measureWorkloads } from "./workloads.js";

/** Each side adds one to a number that the host gives it, and gives the sum back. */
async function measureRoundTrip(runs: number): Promise<Target> {
  const host = new Host();
  let total = 0;
  host.load(compile("on Ask(a, b) { emit Answer(total: a + b) }"));
  host.on("Answer", (answer) => {
    total = answer.total;
  });
  const lua = await new LuaFactory().createEngine({ openStandardLibs: false, enableProxy: false });
  lua.doStringSync("function add(a, b) return a + b end");
  const add = lua.global.get("add");
  const inWick = await perOperation((count) => {
    total = 0;
    for (let i = 0; i < count; i++) {
      host.send("Ask", { a: total, b: 1 });
      host.run();
    }
    assert.equal(total, count);
  });
  const inLua = await perOperation((count) => {
    let sum = 0;
    for (let i = 0; i < count; i++) sum = add(sum, 1);
    assert.equal(sum, count);
  });
  const [wick, wasmoon] = await medians([inWick, inLua], 2 * runs + 1);
  lua.global.close();
  return {
    what: "A message to Game Event Script, and its answer",
    target: "10x the speed of a call into wasmoon",
    measured: `${ratio(wasmoon / wick)} (${duration(wick)} against ${duration(wasmoon)})`,
    met: wasmoon / wick >= 10,
  };
}

/** Twenty-five lines of rules with their comments. They make about 30 instructions, so that 50,000 lines fit a program. */
const rules = (n: number): string => `// The toll at gate ${n}.
constant $toll${n} be ${n % 50}

// Whether a traveller can pay.
predicate solvent${n}(_ traveller) be
    traveller.gold >= $toll${n}

// What the goods are worth.
function duty${n}(_ goods) be
    goods[:count]

// A traveller arrives, and passes or is sent back.
on Arrive${n}(traveller) {
    let due be duty${n}(traveller.goods)

    if traveller is solvent${n} {
        emit Pass(
            name: traveller.name,
            paid: due
        )
    } else {
        emit Refuse(traveller)
    }
}

`;
const LINES = 5000;

async function measureBuilding(runs: number): Promise<Target[]> {
  const count = LINES / (rules(0).split("\n").length - 1);
  const sources = [count, 10 * count].map((length) => Array.from({ length }, (_, n) => rules(n)).join(""));
  const files = sources.map((source) => writeProgram(compile(source)));
  const steps = {
    "Compiling 5,000 lines of Game Event Script": (size: number) => compile(sources[size]!),
    "Loading the result from its bytes": (size: number) => new Host({ seed: 1 }).load(files[size]!),
  };
  const targets: Target[] = [];
  for (const [what, step] of Object.entries(steps)) {
    const sampler = (size: number) =>
      perOperation((times) => {
        for (let i = 0; i < times; i++) step(size);
      });
    const [usual, tenfold] = await medians([await sampler(0), await sampler(1)], 2 * runs + 1);
    targets.push({
      what,
      target: "under 100 ms; ten times the size in at most 15x the time",
      measured: `${duration(usual)}; ${ratio(tenfold / usual)}`,
      met: usual < 100 && tenfold / usual <= 15,
    });
  }
  return targets;
}

export async function measureGes(workFolder: string, runs: number, log: Log): Promise<Findings> {
  const { targets, details = [] } = await measureWorkloads(workFolder, runs, log);
  return {
    targets: [...targets, await measureRoundTrip(runs), ...(await measureBuilding(runs))],
    details: ["### Game Event Script", ...details],
  };
}
