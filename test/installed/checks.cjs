/** A little real work with each part of the library. `get` is `require` or `import`. */
const assert = require("node:assert/strict");
const { exports: entries } = require("wickvm/package.json");

const SEVEN = '.plugin "std" "1.0.0"\nfunction main():\n  load_const r1, 7\n  exit r1\n  ret\n';

module.exports = {
  async "every entry point loads"(get) {
    for (const [name, entry] of Object.entries(entries)) {
      if (entry.default) assert.notEqual(Object.keys(await get(`wickvm${name.slice(1)}`)).length, 0, name);
    }
  },

  async "CASM is assembled, saved, restored and run"(get) {
    const [{ load }, { assemble }, { std }, { restoreSnapshot, saveSnapshot }] = await Promise.all(
      ["wickvm", "wickvm/casm", "wickvm/std", "wickvm/snapshot"].map(get),
    );
    const program = load(assemble(SEVEN).bytes, { plugins: [std()] });
    assert.equal(await restoreSnapshot(program, saveSnapshot(program.createVm())).runAsync(), 7);
  },

  async "a long run lets the event loop in, and meets its time limit"(get) {
    const [{ load, Timeout }, { assemble }] = await Promise.all(["wickvm", "wickvm/casm"].map(get));
    const vm = load(assemble("function main():\nspin: jmp spin").bytes).createVm({ timeout: 50 });
    await assert.rejects(vm.runAsync(), Timeout);
  },

  async "TypeScript calls its host, awaits, and gives plain data"(get) {
    const { compile, runScript } = await get("wickvm/js");
    // Nested repetition is matched by re2js, which must then be loaded.
    const source = `export async function find(text: string, { from }: { from: number[] }) {
      return { words: text.match(/([a-z]+)+/g), next: await after(from[0]) };
    }`;
    const script = await runScript(await compile(source, { file: "a.ts" }), { globals: { after: async (n) => n + 1 } });
    const found = await script.exports.find("ab, cd", { from: [1] });
    assert.equal(JSON.stringify(found), '{"words":["ab","cd"],"next":2}');
  },

  async "Game Event Script is compiled and answers a message"(get) {
    const [{ Host }, { compile }] = await Promise.all(["wickvm/ges", "wickvm/ges/compiler"].map(get));
    const host = new Host();
    const answers = [];
    host.load(compile("on Ask(x) { emit Answer(y: x * 2) }"));
    host.on("Answer(y)", ({ y }) => answers.push(y));
    host.start();
    host.send("Ask", { x: 21 });
    host.run();
    assert.deepEqual(answers, [42]);
  },
};
