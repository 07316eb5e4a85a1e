import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { DebugClient } from "@vscode/debugadapter-testsupport";
import { expect, onTestFinished, test, vi } from "vitest";
import { assemble } from "../../src/candle/casm/index.js";
import { writeProgram } from "../../src/node/index.js";
import { folderWith, wickPath } from "../support/cli.js";
import { buildScript, buildToy, lineOf, SCRIPT_SOURCE, SQUARES, TOY_SOURCE } from "./support.js";

const thread = { threadId: 1 };

/** An editor's side of a session. */
async function connect(initialize = {}) {
  // The client passes one argument to a runtime, so the subcommand goes in a script.
  const script = `process.argv.splice(1, 1, ${JSON.stringify(wickPath)}, "dap"); require(process.argv[1]);`;
  const client = new DebugClient(process.execPath, join(folderWith({ "dap.cjs": script }), "dap.cjs"), "wick");
  client.defaultTimeout = 20_000;
  await client.start();
  onTestFinished(() => client.stop());
  const output = { stdout: "", stderr: "", console: "" };
  client.on("output", ({ body }) => (output[body.category] += body.output));
  const ask = async (command, args = {}) => (await client.send(command, args)).body;
  const until = async (event, command, args = thread) =>
    (await Promise.all([client.waitForEvent(event), ask(command, args)]))[0].body;
  await ask("initialize", { adapterID: "wick", ...initialize });
  const frames = async () => (await ask("stackTrace", thread)).stackFrames;
  const open = async ({ variablesReference }, page = {}) =>
    (await ask("variables", { variablesReference, ...page })).variables;
  return {
    client,
    output,
    ask,
    until,
    frames,
    open,
    launch: (args) => until("initialized", "launch", args),
    breakAt: async (source, ...lines) =>
      (await ask("setBreakpoints", { source, breakpoints: lines.map((line) => ({ line })) })).breakpoints,
    line: async () => (await frames())[0].line,
    scope: async (name, frameId = 1) => open((await ask("scopes", { frameId })).scopes.find((it) => it.name === name)),
  };
}

const rows = (variables) => variables.map(({ name, value }) => `${name} = ${value}`);

function fileWith(source, name = "main.casm", others = {}) {
  return join(folderWith({ [name]: source, ...others }), name);
}

/** A program that calls `p::f` once, and the plugin in which `body` is that function's. */
function withPlugin(body, imports = "") {
  const source = 'function main():\n load_mod r1, "p"\n load_func r1, r1, "f"\n call r2, r1\n ret\n';
  const plugin = `${imports}
export default { name: "p", version: "1.0.0", modules: { p: { f: { params: [], call() { ${body} } } } } };`;
  return { cwd: folderWith({ "main.casm": source, "p.mjs": plugin }), program: "main.casm", plugins: ["p.mjs"] };
}

test("stops at a breakpoint in a .casm file, and shows its values", async () => {
  const path = fileWith(`\ufeff${SQUARES.replaceAll("\n", "\r\n")}`, "my squares é.casm");
  const editor = await connect();
  await editor.launch({ program: path });
  expect(await editor.breakAt({ path }, 1, 500)).toMatchObject([{ verified: true, line: 3 }, { verified: false }]);
  expect(await editor.until("stopped", "configurationDone")).toMatchObject({ reason: "breakpoint", ...thread });
  await editor.until("stopped", "continue");
  expect(await editor.frames()).toMatchObject([
    { name: "main::square", line: 3, column: 5, source: { path } },
    { name: "main::main", line: lineOf(SQUARES, "call") },
    { name: "<top level>", presentationHint: "subtle" },
  ]);
  expect(rows(await editor.scope("Registers"))).toEqual(["n = 1", "result = null"]);
  const [squares] = await editor.scope("Globals");
  expect(rows([squares, ...(await editor.open(squares))])).toEqual(["squares = Array(1) [0] #0", "0 = 0"]);
  const evaluate = async (expression, frameId) => (await editor.ask("evaluate", { expression, frameId })).result;
  expect([await evaluate("limit", 2), await evaluate(' "squares"'), await evaluate("r1", 1)]).toEqual([
    "3",
    squares.value,
    "1",
  ]);
  expect([await evaluate("squares[n - 1] + 2", 1), await evaluate("squares.length")]).toEqual(["2", "1"]);
  // Without a frame, only globals are in scope.
  await expect(evaluate("n")).rejects.toThrow("There is no register or global named 'n'");

  await editor.breakAt({ path });
  const visited = [];
  for (const command of ["next", "stepOut", "next", "next", "next", "next", "stepIn"]) {
    expect((await editor.until("stopped", command)).reason).toBe("step");
    visited.push(await editor.line());
  }
  expect(visited).toEqual([4, 15, 16, 17, 18, 14, 3]);
  await expect(editor.open(squares)).rejects.toThrow("before the program last went on");
  const terminated = editor.client.waitForEvent("terminated");
  expect(await editor.until("exited", "continue")).toEqual({ exitCode: 3 });
  await terminated;
});

test("debugs a TypeScript script of two modules, as JavaScript", async () => {
  const main = `import { Hero } from "./hero.ts";
const party: Hero[] = [new Hero("Ann"), new Hero("Bo")];
for (const hero of party) console.log(await hero.hit(party.indexOf(hero) + 1));
party[2].hit(1);
`;
  const hero = `export class Hero {
  items: Map<string, number | null> = new Map([["key", null]]);
  hp = 10;
  name: string;
  constructor(name: string) { this.name = name; }
  async hit(damage: number): Promise<number> {
    await null;
    return (this.hp -= damage);
  }
}
`;
  const cwd = folderWith({ "main.ts": main, "hero.ts": hero });
  const editor = await connect();
  await editor.launch({ cwd, program: "main.ts" });
  const breakpoints = [
    { line: 7, condition: "this.name === 'Bo'" },
    { line: 8, condition: "damage = 1" },
  ];
  const answer = await editor.ask("setBreakpoints", { source: { path: join(cwd, "hero.ts") }, breakpoints });
  expect(answer.breakpoints).toMatchObject([{ verified: true }, { message: expect.stringContaining("'==='") }]);
  await editor.until("stopped", "configurationDone");
  expect(editor.output.stdout).toBe("9\n");
  expect(await editor.frames()).toMatchObject([
    { name: "Hero.hit", line: 7, column: 5, source: { name: "hero.ts" } },
    { name: "(module)", line: 3, source: { name: "main.ts" } },
  ]);
  expect(rows(await editor.scope("Module", 2))).toContain("party = [Hero, Hero]");
  await editor.until("stopped", "next");
  expect(await editor.line()).toBe(8);
  const locals = await editor.scope("Locals");
  expect(rows(locals)).toEqual(['this = Hero {items: Map(1), hp: 10, name: "Bo"}', "damage = 2"]);
  const [items] = await editor.open(locals[0]);
  expect(items.evaluateName).toBe("this.items");
  expect(rows(await editor.open(items))).toEqual(['"key" = null']);
  const evaluate = (expression) => editor.ask("evaluate", { expression, frameId: 1, context: "watch" });
  expect(await evaluate("this.name[0] + (this.hp - damage)")).toMatchObject({ result: '"B8"', type: "string" });
  await expect(evaluate("this.hit(1)")).rejects.toThrow("would run the program's code");
  expect(await editor.until("stopped", "continue")).toMatchObject({
    reason: "exception",
    text: "TypeError: Cannot read properties of undefined (reading 'hit')",
  });
  expect(await editor.line()).toBe(4);
  expect(await editor.until("exited", "continue")).toEqual({ exitCode: 1 });
  expect(editor.output.stderr).toMatch(/^TypeError: [\s\S]*party\[2\].hit\(1\);\n.*\^/);
});

test("a script stops on entry and at a debugger statement, and gets its input, arguments and patterns", async () => {
  const source =
    'import { args, readLine } from "wick:io";\nconst line = readLine().replace(/(l+)+o/, args[0]);\ndebugger;\n';
  const editor = await connect();
  await editor.launch({ program: fileWith(source, "main.js"), stdin: "héllo\n", args: ["y"], stopOnEntry: true });
  expect(await editor.until("stopped", "configurationDone")).toMatchObject({ reason: "entry" });
  expect(await editor.line()).toBe(2);
  await editor.until("stopped", "continue");
  expect((await editor.ask("scopes", { frameId: 1 })).scopes).toMatchObject([{ name: "Module" }]);
  expect(rows(await editor.scope("Module"))).toContain('line = "héy"');
});

test("debugs a project that the editor reaches through a link, counting lines from 0", async () => {
  const folder = folderWith({
    "app/candlec.toml": '[project]\nname = "app"\nversion = "1.0.0"\n',
    "app/src/main.casm": 'function main():\n load_mod r1, "util"\n load_func r1, r1, "f"\n call void, r1\n ret\n',
    "app/src/util.casm": "function f():\n nop\n ret\n",
  });
  symlinkSync(join(folder, "app"), join(folder, "link"));
  const editor = await connect({ linesStartAt1: false, columnsStartAt1: false });
  await editor.launch({ program: join(folder, "app") });
  expect(await editor.breakAt({ path: join(folder, "link/src/util.casm") }, 2)).toMatchObject([{ line: 2 }]);
  expect(await editor.breakAt({ path: join(folder, "other.casm") }, 2)).toMatchObject([{ verified: false }]);
  await editor.until("stopped", "configurationDone");
  expect((await editor.frames())[0]).toMatchObject({ name: "util::f", line: 2, column: 1 });
});

test("debugs another language by line and by instruction", async () => {
  const path = fileWith(TOY_SOURCE, "a.toy");
  writeProgram(`${path}.candle`, buildToy(path));
  const editor = await connect();
  await editor.launch({ program: `${path}.candle`, stopOnEntry: true });
  await editor.breakAt({ path }, 4);
  expect((await editor.until("stopped", "configurationDone")).reason).toBe("entry");
  expect(await editor.line()).toBe(2);
  await editor.until("stopped", "continue");
  expect((await editor.scope("Registers"))[0]).toMatchObject({ name: "n", value: "3" });
  await editor.until("stopped", "next", { ...thread, granularity: "instruction" });
  const [{ line, instructionPointerReference: memoryReference }] = await editor.frames();
  const { instructions } = await editor.ask("disassemble", {
    memoryReference,
    instructionOffset: -50,
    instructionCount: 53,
  });
  expect([line, instructions.length, instructions[0].presentationHint]).toEqual([4, 53, "invalid"]);
  expect(instructions[50]).toMatchObject({ address: memoryReference, instruction: "call r2, r4, n", line: 4 });
  await editor.ask("setInstructionBreakpoints", { breakpoints: [{ instructionReference: instructions[52].address }] });
  await editor.until("stopped", "continue");
  expect((await editor.frames())[0]).toMatchObject({ line: 4, column: 18 });
});

test("shows the disassembly of an executable that has no debug information", async () => {
  const editor = await connect();
  await editor.launch({ program: fileWith(assemble(SQUARES).bytes, "a.candle"), stopOnEntry: true });
  await editor.until("stopped", "configurationDone");
  const [{ source, line }] = await editor.frames();
  const lines = (await editor.ask("source", source)).content.split("\n");
  expect(lines[line - 1]).toContain('load_func r1, self, "square"');
  await editor.breakAt(source, lines.findIndex((text) => text.includes("mul ")) + 1);
  await editor.until("stopped", "continue");
  expect((await editor.frames())[0].name).toBe("main::square");
  expect(editor.output.console).toContain("no matching debug information");
});

test.each([
  ["Neovim's path", ({ sourceReference }) => ({ path: `dap-src://1/${sourceReference}/`, name: "" })],
  ["its name", ({ name }) => ({ name, path: name })],
])("a breakpoint in the disassembly may name it by %s", async (_, rename) => {
  const editor = await connect();
  await editor.launch({ program: fileWith(assemble(SQUARES).bytes, "a.candle"), stopOnEntry: true });
  await editor.until("stopped", "configurationDone");
  const [{ source }, top] = await editor.frames();
  const lines = (await editor.ask("source", { source })).content.split("\n");
  expect(lines[top.line - 1]).toContain("call void, r1");
  expect(await editor.breakAt(rename(source), top.line + 1)).toMatchObject([{ verified: true }]);
  await editor.breakAt(rename(source), lines.findIndex((text) => text.includes("mul ")) + 1);
  expect((await editor.until("stopped", "continue")).reason).toBe("breakpoint");
});

test("columns count UTF-16 units, and a source request gives the file that it names", async () => {
  const text = "function main():\n𝒶𝒷: nop\n ret\n";
  const path = fileWith(text, "main.casm", { "other.txt": "not the program's" });
  const editor = await connect();
  await editor.launch({ program: path, stopOnEntry: true });
  await editor.until("stopped", "configurationDone");
  expect((await editor.frames())[0].column).toBe("𝒶𝒷: ".length + 1);
  expect((await editor.ask("source", { source: { path }, sourceReference: 0 })).content).toBe(text);
  const other = { source: { path: join(path, "../other.txt") }, sourceReference: 0 };
  await expect(editor.ask("source", other)).rejects.toThrow("The program has no source");
});

test("a source that is not on disk is served from the debug information", async () => {
  const program = join(folderWith({}), "a.candle");
  writeProgram(program, buildScript(join(program, "../gone.script")));
  const editor = await connect();
  await editor.launch({ program, stopOnEntry: true });
  await editor.until("stopped", "configurationDone");
  const [{ source }] = await editor.frames();
  expect((await editor.ask("source", { source })).content).toBe(SCRIPT_SOURCE);
  await editor.breakAt(source, 2);
  await editor.until("stopped", "continue");
  expect((await editor.frames()).map(({ name, line }) => `${name}:${line}`)).toEqual(["add:2", "(script):6"]);
});

test("breakpoints take conditions, and a bad one spoils no other", async () => {
  const path = fileWith(SQUARES);
  const editor = await connect();
  await editor.launch({ program: path });
  const breakpoints = [
    { line: lineOf(SQUARES, "call"), condition: "i = 1" },
    { line: lineOf(SQUARES, "multiply"), condition: "n == 2" },
    { line: lineOf(SQUARES, "exit"), condition: "missing" },
  ];
  expect((await editor.ask("setBreakpoints", { source: { path }, breakpoints })).breakpoints).toMatchObject([
    { verified: false, message: expect.stringContaining("compare with '=='") },
    { verified: true, line: 3 },
    { verified: true },
  ]);
  await editor.until("stopped", "configurationDone");
  expect(rows(await editor.scope("Registers"))[0]).toBe("n = 2");
  await editor.until("stopped", "continue");
  expect(editor.output.console).toContain("could not be evaluated: There is no register or global named 'missing'");
});

test("the memory limit is held to what the heap can bear", async () => {
  const source =
    "function main():\n arr_new r1\n load_const r2, 0\nagain:\n map_new r3\n arr_insert r1, r2, r3\n inc r2\n jmp again\n";
  vi.stubEnv("NODE_OPTIONS", "--max-old-space-size=64");
  onTestFinished(() => void vi.unstubAllEnvs());
  const editor = await connect();
  await editor.launch({ program: fileWith(source), maxMemory: "4GiB" });
  expect((await editor.until("stopped", "configurationDone")).text).toContain("MemoryLimit");
});

test("an error's text is not a variable, in which some editors take % for a pattern", async () => {
  const { client, ask } = await connect();
  let answer = "";
  client._adapterProcess.stdout.on("data", (data) => (answer += data));
  await expect(ask("launch", { program: "100% {_x}.casm" })).rejects.toThrow("100% {_x}.casm");
  expect(JSON.parse(answer.slice(answer.indexOf("{"))).body.error).toEqual({
    id: 1,
    format: expect.stringContaining("100% {_x}.casm"),
    showUser: true,
  });
});

test("stops at errors, and then reports an uncaught one", async () => {
  const source =
    'function f():\n inc r1\n ret\nfunction main():\n load_func r1, self, "f"\n pcall r2, r3, r1\n call r2, r1\n ret\n';
  const editor = await connect();
  await editor.launch({ program: fileWith(source) });
  await editor.ask("setExceptionBreakpoints", { filters: ["uncaught", "all"] });
  expect((await editor.until("stopped", "configurationDone")).reason).toBe("exception");
  expect(await editor.ask("exceptionInfo", thread)).toMatchObject({
    exceptionId: "ValueTypeMismatch",
    breakMode: "always",
  });
  await editor.until("stopped", "continue");
  expect([(await editor.ask("exceptionInfo", thread)).breakMode, await editor.line()]).toEqual(["unhandled", 2]);
  expect(await editor.until("exited", "continue")).toEqual({ exitCode: 1 });
  expect(editor.output.stderr).toMatch(/^ValueTypeMismatch Error: .*\n {3}at main::f \(.*main\.casm:2:2\)/);
});

test("holds a program that has met the memory limit, and pages through its heap", async () => {
  const source =
    "function main():\n arr_new r1\n load_const r2, 0\nagain:\n arr_new r3\n arr_insert r1, r2, r3\n inc r2\n jmp again\n";
  const editor = await connect();
  await editor.launch({ program: fileWith(source), maxMemory: "400kB", collector: true });
  expect((await editor.until("stopped", "configurationDone")).text).toContain("MemoryLimit");
  const [array] = await editor.scope("Registers");
  expect(await editor.open(array, { filter: "named" })).toEqual([]);
  expect(rows(await editor.open(array, { filter: "indexed", start: 1500, count: 1 }))).toEqual([
    "1500 = Array(0) [] #1502",
  ]);
  const unpaged = await editor.open(array);
  expect([unpaged.length, (await editor.open(unpaged[1000]))[0].name]).toEqual([1001, "1000"]);
  const [objects, collections] = await editor.scope("Heap");
  expect(rows(await editor.open(objects, { count: 1 }))).toEqual(['#0 = "1.0.1"']);
  expect((await editor.open(collections))[0].value).toBe("marked 1024 and swept 0, after 1024 allocations");
  expect(await editor.until("exited", "continue")).toEqual({ exitCode: 1 });
});

test("pauses and terminates an endless loop", async () => {
  const editor = await connect();
  await editor.launch({ program: fileWith("function main():\nagain:\n jmp again\n") });
  await editor.ask("configurationDone");
  await expect(editor.frames()).rejects.toThrow("running");
  await expect(editor.ask("next", thread)).rejects.toThrow("already running");
  expect((await editor.until("stopped", "pause")).reason).toBe("pause");
  expect(await editor.line()).toBe(3);
  await editor.ask("continue", thread);
  await editor.until("terminated", "terminate");
});

test("a plugin's output, by any route, comes as events before the next stop", async () => {
  const launch = withPlugin(
    `console.log("log é"); console.error("error"); writeSync(1, "Content-Length: 2\\r\\n\\r\\n");
     execSync("echo child", { stdio: "inherit" }); process.stdout.write("x".repeat(300000));`,
    'import { writeSync } from "node:fs"; import { execSync } from "node:child_process"; console.log("loading");',
  );
  const editor = await connect();
  await editor.launch(launch);
  await editor.breakAt({ path: join(launch.cwd, "main.casm") }, 5);
  await editor.until("stopped", "configurationDone");
  expect(editor.output.stdout).toBe(`loading\nlog é\nContent-Length: 2\r\n\r\nchild\n${"x".repeat(300000)}`);
  expect(editor.output.stderr).toBe("error\n");
});

test("a program that is stuck in a plugin can be terminated", async () => {
  const editor = await connect();
  await editor.launch(withPlugin('console.log("stuck"); for (;;);'));
  await editor.until("output", "configurationDone");
  const unanswered = expect(editor.frames()).rejects.toThrow("The program has ended");
  await editor.until("terminated", "terminate");
  await unanswered;
});

test.each([false, true])("std gets the arguments, the input and the folders (noDebug: %s)", async (noDebug) => {
  const call = (name, result, ...args) => ` load_func r2, r1, "${name}"\n call ${[result, "r2", ...args].join(", ")}\n`;
  const print = call("print", "void", "r3");
  const source = [
    '.plugin "std" "1.0.0"\nfunction main():\n load_mod r1, "std"\n',
    `${call("args", "r3")} load_const r4, 0\n arr_get r3, r3, r4\n${print}`,
    `${call("read_line", "r3")}${print}`,
    ` str_new r4, "data/in.txt"\n${call("read_file", "r3", "r4")}`,
    ` str_new r4, "out/copy.txt"\n${call("write_file", "void", "r4", "r3")} ret\n`,
  ].join("");
  const cwd = folderWith({ "main.casm": source, "data/in.txt": "é", "out/.keep": "", "input.txt": "typed\n" });
  const input = noDebug ? { stdinFile: "input.txt" } : { stdin: "typed\n" };
  const editor = await connect();
  const permissions = { allowRead: ["data"], allowWrite: ["out"] };
  await editor.launch({
    cwd,
    program: "main.casm",
    args: ["--first"],
    noDebug,
    stopOnEntry: noDebug,
    ...input,
    ...permissions,
  });
  if (noDebug) expect(await editor.breakAt({ path: join(cwd, "main.casm") }, 3)).toMatchObject([{ verified: false }]);
  const exited = await editor.until("exited", "configurationDone");
  expect([exited, editor.output]).toEqual([{ exitCode: 0 }, { stdout: "--first\ntyped\n", stderr: "", console: "" }]);
  expect(readFileSync(join(cwd, "out/copy.txt"), "utf8")).toBe("é");
});

test.each([
  [{}, '"program" must name'],
  [{ program: "a.casm", args: "one two" }, '"args" must be an array of strings, but is "one two"'],
  [{ program: "a.casm", cwd: "/no/such/folder" }, '"cwd" is not a folder'],
  [{ program: "missing.candle" }, /^Cannot read '.*missing.candle': no such file/],
  [{ program: "bad.casm" }, /bad\.casm:2:2[\s\S]*did you mean 'add'/],
  [{ program: "a.casm", plugins: ["none.mjs"] }, "Could not find plugin"],
])("a bad launch is refused with its cause: %j", async (args, message) => {
  const cwd = folderWith({ "a.casm": SQUARES, "bad.casm": "function main():\n ad r1, r2, r3\n ret\n" });
  await expect((await connect()).ask("launch", { cwd, ...args })).rejects.toThrow(message);
});

test("requests that are early or unknown are refused", async () => {
  const editor = await connect();
  await expect(editor.frames()).rejects.toThrow('must come after "launch"');
  await expect(editor.ask("attach")).rejects.toThrow("cannot attach");
  await editor.launch({ program: fileWith(SQUARES) });
  await expect(editor.ask("setVariable")).rejects.toThrow('"setVariable" is not supported');
  await expect(editor.ask("continue")).rejects.toThrow('starts at "configurationDone"');
});

test("the adapter ends with its input, and names a damaged message", () => {
  const serve = (input) => spawnSync(process.execPath, [wickPath, "dap"], { input, encoding: "utf8", timeout: 20_000 });
  expect(serve("")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(serve("Content-Length: 1\r\n\r\n{")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^error: .*JSON.*\n$/),
  });
});
