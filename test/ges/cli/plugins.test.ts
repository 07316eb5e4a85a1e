import { expect, test } from "vitest";
import { main, ok, project } from "./support.js";

test("a plugin gives extensions, types and handlers, made with the package's own classes", () => {
  const { run } = project({
    "host.mjs": `import { ExternalType, Vector } from "wickvm/ges";
      const Door = new ExternalType({ name: "Door", fields: { width: "Number" }, constructors: [["width"]], create: (door) => door });
      export default {
        extensions: { world: { wind: (x) => new Vector(x, 0, 0, "m") } },
        externalTypes: [Door],
        handlers: { Ping({ n }, _, host) { console.log("ping", n); host.emit("ConsoleOut", [n + 1]); } },
      };`,
    "more.cjs": "module.exports = ({ Tag }) => ({ extensions: { mood: { now: () => new Tag('calm') } } });",
    "a.ges": main("emit ConsoleOut(:world.wind(2).x, :mood.now()); emit Ping(n: :Door(width: 3).width)"),
  });
  expect(run("a.ges -q -p host.mjs -p more.cjs")).toEqual(ok("2m#calm\nping 3\n4\n"));
  expect(run("build a.ges").stderr).toContain("There is no type :Door");
  expect(run("build a.ges -q -p host.mjs")).toEqual(ok(""));
  expect(run("a.gesb -p host.mjs").stderr).toMatch(/no extension :mood\.now\(\).*\n {2}--> a\.ges:2:37\n/);
});

test("a plugin may go on sending after Main, and a failure ends the run although its timer lives", () => {
  const { run } = project({
    "clock.mjs": `export default { setup(host) {
      let n = 0;
      const timer = setInterval(() => { host.send("Tick", { n: ++n }); if (n === 2 && !process.argv.includes("fail")) clearInterval(timer); }, 5);
    }, extensions: { bad: { luck() { throw new Error("jammed"); } } } };`,
    "a.ges": `${main("if args has value emit after 0.02s Fail")}on Tick(n) { emit ConsoleOut(n) }\non Fail { :bad.luck() }`,
  });
  expect(run("a.ges -q -p clock.mjs")).toEqual(ok("1\n2\n"));
  expect(run("a.ges -q -p clock.mjs -- fail")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/jammed, in Fail\(\) \[runtime\.extensionCallFailed\]\n {2}--> a\.ges:5:11\n/),
  });
});

test.for([
  ["export default { extension: {} }", "did you mean 'extensions'?"],
  ["export const extensions = {}", "its default export must be"],
  ["export default { externalTypes: [{ name: 'Door' }] }", "ExternalType"],
  ["export default { handlers: { ping() {} } }", "ping"],
  ["export default { setup() { setTimeout(() => { throw new Error('late') }) } }", "late"],
  ["export default {", "cli.plugin"],
])("%s is refused without a stack trace", ([text, words]) => {
  const { status, stderr } = project({ "p.mjs": text, "a.ges": main("") }).run("a.ges -p p.mjs");
  expect([status, stderr]).toEqual([1, expect.stringContaining(words)]);
  expect(stderr).not.toMatch(/^\s+at /m);
});
