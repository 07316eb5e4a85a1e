/** What a host pays to start a script and to exchange small objects with it, in Wick and in quickjs-emscripten. */
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { getQuickJS, type QuickJSHandle } from "quickjs-emscripten";
import { inProject, NODE, reportedBy } from "./processes.js";
import { duration, type Findings, ratio, type Target, table } from "./report.js";
import { medians, perOperation } from "./statistics.js";

const OPERATIONS = {
  callIn: "A call from host to script, with a small object each way",
  callOut: "A call from script to host, with a small object each way",
} as const;

interface Body {
  readonly x: number;
  readonly y: number;
  readonly name: string;
}

/** Each moves a body `count` times, and gives its `x`. */
type Embedding = Record<keyof typeof OPERATIONS, (count: number) => number>;

const START: Body = { x: 0, y: 0, name: "orc" };

const move = ({ x, y, name }: Body): Body => ({ x: x + 1, y: y + 0.5, name });

const FUNCTIONS = `
function move(body) { return { x: body.x + 1, y: body.y + 0.5, name: body.name }; }
function moveInHost(count) {
  let body = ${JSON.stringify(START)};
  for (let i = 0; i < count; i++) body = hostMove(body);
  return body.x;
}`;

function repeat(step: (body: Body) => Body, count: number): number {
  let body = START;
  for (let i = 0; i < count; i++) body = step(body);
  return body.x;
}

/** With its default limits, so each call has a timeout. */
async function wick(): Promise<Embedding> {
  const { compile, runScript }: typeof import("wickvm/js") = await import(pathToFileURL(inProject("dist/js.js")).href);
  const built = await compile(`${FUNCTIONS}\nexport { move, moveInHost };`);
  const { exports } = await runScript(built, { globals: { hostMove: move } });
  return { callIn: (count) => repeat(exports.move, count), callOut: exports.moveInHost };
}

/** Field by field with keys that are made once, which is its fastest way; `dump` is slower. It has no timeout. */
async function quickjs(): Promise<Embedding> {
  const context = (await getQuickJS()).newContext();
  const [x, y, name] = [context.newString("x"), context.newString("y"), context.newString("name")];
  const write = (body: Body): QuickJSHandle => {
    const object = context.newObject();
    context.newNumber(body.x).consume((value) => context.setProp(object, x, value));
    context.newNumber(body.y).consume((value) => context.setProp(object, y, value));
    context.newString(body.name).consume((value) => context.setProp(object, name, value));
    return object;
  };
  const read = (object: QuickJSHandle): Body => ({
    x: context.getProp(object, x).consume(context.getNumber),
    y: context.getProp(object, y).consume(context.getNumber),
    name: context.getProp(object, name).consume((value) => context.getString(value)),
  });
  const call = (callee: QuickJSHandle, argument: QuickJSHandle): QuickJSHandle =>
    argument.consume((handle) => context.unwrapResult(context.callFunction(callee, context.undefined, handle)));
  context
    .newFunction("hostMove", (body) => write(move(read(body!))))
    .consume((handle) => context.setProp(context.global, "hostMove", handle));
  context.unwrapResult(context.evalCode(FUNCTIONS)).dispose();
  const [inScript, inHost] = [context.getProp(context.global, "move"), context.getProp(context.global, "moveInHost")];
  return {
    callIn: (count) => repeat((body) => call(inScript, write(body)).consume(read), count),
    callOut: (count) => call(inHost, context.newNumber(count)).consume(context.getNumber),
  };
}

const LINES_IN_A_RULE = 20;
const RULES = 10;

/** 200 lines of the sort that a mod has, which leave a number in `total`. */
function modText(): string {
  const rule = (n: number): string => `class Shop${n} {
  constructor(items) {
    this.items = items;
    this.sold = new Map();
  }
  sell(name, count = 1) {
    const item = this.items.find((candidate) => candidate.name === name);
    if (!item) throw new Error(\`no \${name} in shop ${n}\`);
    this.sold.set(name, (this.sold.get(name) ?? 0) + count);
    return Math.round(item.price * count * (count > ${n} ? 0.9 : 1));
  }
}
function trade${n}(names) {
  const shop = new Shop${n}(names.map((name, i) => ({ name, price: name.length * ${n + 2} + i })));
  let sum = 0;
  for (const name of names) sum += shop.sell(name, name.length);
  return sum + shop.sold.size;
}
const names${n} = "sword shield potion rope".split(" ");
${n === 0 ? "let total =" : "total +="} trade${n}(names${n});
`;
  assert.equal(rule(0).match(/\n/g)!.length, LINES_IN_A_RULE);
  return Array.from({ length: RULES }, (_, n) => rule(n)).join("");
}

async function firstResults(workFolder: string, runs: number): Promise<readonly number[]> {
  const file = join(workFolder, "first-result.js");
  writeFileSync(file, modText());
  const expected = String(new Function(`${modText()}return total`)());
  const host = inProject("bench/hosts/first-result.mjs");
  return medians(
    ["wick", "quickjs"].map((engine) => () => reportedBy([NODE, host, engine, file, expected])),
    4 * runs + 1,
  );
}

export async function measureScriptEmbedding(workFolder: string, runs: number): Promise<Findings> {
  const targets: Target[] = [];
  const rows: string[][] = [];
  const note = (what: string, times: readonly number[], goal: number): void => {
    const speed = times[1]! / times[0]!;
    const target = `at least ${goal}x quickjs-emscripten's speed`;
    targets.push({ what, target, measured: ratio(speed), met: speed >= goal });
    rows.push([what, ...times.map(duration)]);
  };
  const embeddings = [await wick(), await quickjs()];
  for (const [key, what] of Object.entries(OPERATIONS) as [keyof Embedding, string][]) {
    const samplers = [];
    for (const embedding of embeddings) {
      samplers.push(await perOperation((count) => assert.equal(embedding[key](count), count)));
    }
    note(what, await medians(samplers, 2 * runs + 1), 10);
  }
  note("From 200 lines of source to their result, in a new process", await firstResults(workFolder, runs), 1);
  const legend =
    "The object has two numbers and a short string. The new process is timed from before it imports the engine.";
  return {
    targets,
    details: ["### Embedding scripts", legend, table(["Operation", "Wick", "quickjs-emscripten"], rows)],
  };
}
