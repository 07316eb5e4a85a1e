/** What a host pays to make a VM and to cross into and out of it, in Wick, wasmoon and quickjs-emscripten. */
import assert from "node:assert/strict";
import { getQuickJS, type QuickJSContext } from "quickjs-emscripten";
import { type LuaEngine, LuaFactory } from "wasmoon";
import type { Program } from "wickvm";
import { assemble, load } from "./built.js";
import { duration, type Findings, ratio, type Target, table } from "./report.js";
import { type Batch, medians, perOperation } from "./statistics.js";

const OPERATIONS = {
  newVm: "A new VM and its first call",
  callIn: "A call from host to program",
  callOut: "A call from program to plugin",
} as const;

/** Each gives the number of additions that it made, counted by those additions. */
type Embedding = Record<keyof typeof OPERATIONS, (count: number) => number | Promise<number>>;

const CASM = `
.plugin "host" "1.0.0"

function add(a, b):
    add a, a, b
    ret a

function count_in_host(count):
    .reg host_add, total, one, i, more
    load_mod host_add, "host"
    load_func host_add, host_add, "add"
    load_const total, 0
    load_const one, 1
    load_const i, 0
each:
    call total, host_add, total, one
    inc i
    lt more, i, count
    jmp_if each, more
    ret total

function main():
    ret
`;

const LUA = `
function add(a, b) return a + b end
function count_in_host(count)
  local host_add, total = host_add, 0
  for _ = 1, count do total = host_add(total, 1) end
  return total
end`;

const JS = `
function add(a, b) { return a + b; }
function countInHost(count) {
  const add = hostAdd;
  let total = 0;
  for (let i = 0; i < count; i++) total = add(total, 1);
  return total;
}`;

export function loadAdder(): Program {
  const add = { params: ["number", "number"], call: (_vm: unknown, a: number, b: number) => a + b } as const;
  return load(assemble(CASM).bytes, { plugins: [{ name: "host", version: "1.0.0", modules: { host: { add } } }] });
}

function wick(): Embedding {
  const program = loadAdder();
  const vm = program.createVm();
  const add = vm.getFunction("main::add");
  return {
    newVm(count) {
      let total = 0;
      for (let i = 0; i < count; i++) total = program.createVm().call("main::add", total, 1) as number;
      return total;
    },
    callIn(count) {
      let total = 0;
      for (let i = 0; i < count; i++) total = vm.call(add, total, 1) as number;
      return total;
    },
    callOut: (count) => vm.call("main::count_in_host", count) as number,
  };
}

/** Without its standard library, which Wick's VM lacks here too. */
async function wasmoon(): Promise<Embedding> {
  const factory = new LuaFactory();
  const create = async (): Promise<LuaEngine> => {
    const lua = await factory.createEngine({ openStandardLibs: false, enableProxy: false });
    lua.global.set("host_add", (a: number, b: number) => a + b);
    lua.doStringSync(LUA);
    return lua;
  };
  const { global } = await create();
  const add = global.get("add");
  return {
    async newVm(count) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const lua = await create();
        total = lua.global.call("add", total, 1)[0];
        lua.global.close();
      }
      return total;
    },
    callIn(count) {
      let total = 0;
      for (let i = 0; i < count; i++) total = add(total, 1);
      return total;
    },
    callOut: global.get("count_in_host"),
  };
}

async function quickjs(): Promise<Embedding> {
  const module = await getQuickJS();
  const create = (): QuickJSContext => {
    const context = module.newContext();
    context
      .newFunction("hostAdd", (a, b) => context.newNumber(context.getNumber(a!) + context.getNumber(b!)))
      .consume((handle) => context.setProp(context.global, "hostAdd", handle));
    context.unwrapResult(context.evalCode(JS)).dispose();
    return context;
  };
  const call = (context: QuickJSContext, callee: QuickJSContext["global"], ...numbers: number[]): number => {
    const args = numbers.map((number) => context.newNumber(number));
    const result = context.unwrapResult(context.callFunction(callee, context.undefined, args));
    for (const handle of args) handle.dispose();
    return result.consume((handle) => context.getNumber(handle));
  };
  const kept = create();
  const [add, countInHost] = [kept.getProp(kept.global, "add"), kept.getProp(kept.global, "countInHost")];
  return {
    newVm(count) {
      let total = 0;
      for (let i = 0; i < count; i++) {
        const context = create();
        total = context.getProp(context.global, "add").consume((handle) => call(context, handle, total, 1));
        context.dispose();
      }
      return total;
    },
    callIn(count) {
      let total = 0;
      for (let i = 0; i < count; i++) total = call(kept, add, total, 1);
      return total;
    },
    callOut: (count) => call(kept, countInHost, count),
  };
}

export async function measureEmbedding(runs: number): Promise<Findings> {
  const embeddings = [wick(), await wasmoon(), await quickjs()];
  const targets: Target[] = [];
  const rows: string[][] = [];
  for (const [key, what] of Object.entries(OPERATIONS) as [keyof Embedding, string][]) {
    const samplers = [];
    for (const embedding of embeddings) {
      const batch: Batch = async (count) => assert.equal(await embedding[key](count), count);
      samplers.push(await perOperation(batch));
    }
    const times = await medians(samplers, 2 * runs + 1);
    const [overLua, overJs] = [times[1]! / times[0]!, times[2]! / times[0]!];
    const measured = `${ratio(overLua)} and ${ratio(overJs)}`;
    const met = Math.min(overLua, overJs) >= 10;
    targets.push({ what, target: "at least 10x wasmoon's and quickjs-emscripten's speed", measured, met });
    rows.push([what, ...times.map(duration)]);
  }
  const legend = "Each call adds two numbers. Wick's VMs share a loaded program; each peer's VM reads a short script.";
  return {
    targets,
    details: ["### Embedding", legend, table(["Operation", "Wick", "wasmoon", "quickjs-emscripten"], rows)],
  };
}
