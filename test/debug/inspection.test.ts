import { expect, test } from "vitest";
import { Debugger } from "../../src/candle/debug/index.js";
import { lineOf, programOf } from "./support.js";

async function atEnd(body: string, options = {}, plugins = []) {
  const source = `function counter(step; count):\n    ret count\nfunction main():\n${body}\n    ret # end\n`;
  const debug = new Debugger(programOf(source, { plugins }), options);
  debug.setBreakpoints("main.casm", [lineOf(source, "end")]);
  expect(await debug.continue()).toEqual({ reason: "breakpoint" });
  return debug;
}

const rows = (variables) => variables.map(({ name, text }) => `${name} = ${text}`);

const EVERY_KIND = `
    .reg nothing, half, letter, text, list, map, error, bytes, fn, closure, token
    load_const half, 0.5
    load_const letter, '\\n'
    str_new text, "say \\"hi\\"\\u{1B}"
    arr_new list
    load_const r20, 0
    arr_insert list, r20, list
    map_new map
    map_set map, text, list
    err_new error, text
    load_res bytes, "data"
    load_func fn, self, "counter"
    closure_new closure, fn, half
    load_mod token, "test"
    load_func token, token, "native"
    call token, token
    store_global map, "table"
    ret # end
.resource "data" 1, 2, 3, 4, 5, 6
function unused():`;

test.each([true, false])("each kind of value is shown on one line (collector: %s)", async (collector) => {
  const debug = await atEnd(EVERY_KIND, { collector });
  const registers = debug.registers();
  expect(registers.map(({ name, type, text, children }) => [name, type, text, children])).toEqual([
    ["nothing", "Null", "null", 0],
    ["half", "Number", "0.5", 0],
    ["letter", "Char", "'\\n'", 0],
    ["text", "String", '"say \\"hi\\"\\u001b"', 0],
    ["list", "Array", "Array(1) [Array(1)]", 1],
    ["map", "Map", 'Map(1) {"say \\"hi\\"\\u001b": Array(1)}', 1],
    ["error", "Error", 'Custom Error: "say \\"hi\\"\\u001b"', 0],
    ["bytes", "Buffer", "Buffer(6) [1, 2, 3, 4, 5, …]", 6],
    ["fn", "FunctionRef", "function main::counter", 0],
    ["closure", "Closure", "closure main::counter", 1],
    ["token", "Native", "Native", 0],
    ["r20", "Byte", "0", 0],
  ]);
  expect(structuredClone(registers)).toEqual(registers);
  const id = (name) => debug.lookUp(name).id;
  expect(debug.children(id("list"))[0].id).toBe(id("list"));
  expect(debug.children(id("map"))[0]).toMatchObject({ name: `${debug.lookUp("text").text} #${id("text")}` });
  expect(rows(debug.children(id("closure")))).toEqual(["count = 0.5"]);
  expect(rows(debug.children(id("bytes"), 4, 9))).toEqual(["4 = 5", "5 = 6"]);
  expect(debug.globals()).toMatchObject([{ name: "table", id: id("map") }]);
  expect(debug.lookUp(`#${id("map")}`).type).toBe("Map");
  expect(debug.heap().total).toBe(8);
});

test("a name is a register first, then a global", async () => {
  const debug = await atEnd('    .reg x\n    load_const x, 1\n    store_global x, "x"\n    inc x');
  const texts = ["x", "r1", "r200", "self", "TYPE_MAP", "OBJECT_TYPE_MAP", "r256"].map(
    (name) => debug.lookUp(name)?.text,
  );
  expect(texts).toEqual(["2", "2", "null", "module main", undefined, "1", undefined]);
  expect(debug.lookUp("x", 1).text).toBe("1");
  expect(() => debug.registers(2)).toThrow("There is no frame 2");
  expect(() => debug.children(99)).toThrow("There is no object #99");
  expect(() => debug.heap(-1)).toThrow("not negative");
});

const repeat = (count, body) => `
    .reg i, limit, more, all, item
    map_new all
    load_const i, 0
    load_const limit, ${count}
again:
${body}
    inc i
    lt more, i, limit
    jmp_if again, more`;

test("a Map comes in pages, with or without removed entries", async () => {
  const fill = repeat(5000, "    map_set all, i, i");
  const whole = await atEnd(fill);
  expect(rows(whole.children(whole.lookUp("all").id, 4998))).toEqual(["4998 = 4998", "4999 = 4999"]);
  const holed = await atEnd(`${fill}\n    load_const i, 1\n    map_remove all, i`);
  const { id } = holed.lookUp("all");
  expect(rows(holed.children(id, 1, 2))).toEqual(["2 = 2", "3 = 3"]);
  expect(holed.children(id)).toHaveLength(100);
});

test("the heap has the collector's ids and collections", async () => {
  const heard = [];
  const debug = await atEnd(repeat(3000, "    arr_new item"), { collector: { collected: (it) => heard.push(it) } });
  expect(debug.collections.map(({ number, allocations, marked }) => [number, allocations, marked])).toEqual([
    [1, 1024, 3],
    [2, 1024, 3],
  ]);
  expect(heard).toHaveLength(2);
  const { total, objects } = debug.heap(0, Number.POSITIVE_INFINITY);
  expect(total).toBe(3 + 3002 - 2048);
  expect(objects.map(({ id }) => id)).toEqual([...debug.vm.machine.collector.live.values()].sort((a, b) => a - b));
  expect(debug.heap(10, 2).objects).toEqual(objects.slice(10, 12));
});

test("reading a joined String leaves the cost of joining it to the program", async () => {
  const body = `    str_new r1, "${"😀".repeat(500)}"\n    str_concat r1, r1, r1\n    nop # end\n    str_to_bytes r2, r1`;
  const [looked, left] = [await atEnd(body), await atEnd(body)];
  const { id, text } = looked.lookUp("r1");
  expect([text, looked.text(id)]).toEqual([`"${"😀".repeat(100)}…"`, "😀".repeat(1000)]);
  await Promise.all([looked.continue(), left.continue()]);
  expect(looked.vm.fuelUsed).toBe(left.vm.fuelUsed);
});

test("a Native object shows its children, even if its display hook fails", async () => {
  const type = {
    name: "Box",
    children: (held) => [held],
    display() {
      throw new Error("no");
    },
  };
  const box = { params: ["value"], call: (vm, held) => vm.newNative(type, held) };
  const body = '    load_mod r1, "boxes"\n    load_func r1, r1, "box"\n    arr_new r2\n    call r3, r1, r2';
  const debug = await atEnd(body, {}, [{ name: "boxes", version: "1.0.0", modules: { boxes: { box } } }]);
  expect(debug.lookUp("r3").text).toBe("Box (its display hook failed: Error: no)");
  expect(debug.children(debug.lookUp("r3").id)[0].id).toBe(debug.lookUp("r2").id);
});

test("a Null register that the failing instruction reads is listed", async () => {
  const debug = new Debugger(programOf("function main():\n load_const r1, 1\n add r2, r1, r7\n ret\n"));
  expect((await debug.continue()).reason).toBe("error");
  expect(rows(debug.registers())).toEqual(["r1 = 1", "r7 = null"]);
});

test("a Buffer of a billion bytes is shown without being read", async () => {
  const debug = await atEnd("    load_const r1, 1e9\n    buf_new r1, r1", { maxMemory: 2 ** 30 });
  const [buffer] = debug.registers();
  expect(buffer).toMatchObject({ text: "Buffer(1000000000) [0, 0, 0, 0, 0, …]", children: 1e9 });
  expect(rows(debug.children(buffer.id, 1e9 - 1))).toEqual(["999999999 = 0"]);
  expect(debug.heap().objects.at(-1).text).toBe(buffer.text);
});
