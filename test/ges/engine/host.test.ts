import { expect, test, vi } from "vitest";
import { compile } from "../../../src/ges/compiler/index.js";
import { ExternalType, Fault, GesRecord, Host, sourceLocation } from "../../../src/ges/index.js";
import { hostWith } from "./support.js";

function send(host, ...message) {
  host.send(...message);
  return host.run();
}

test("plain values go in and out as copies, with keys in any order", () => {
  const { host } = hostWith(
    "record :Box as { a: :List }\non Go(list, n) { emit Back(box: :Box(a: list), map: [n: n]) }",
  );
  const answers = [];
  host.on("Back(box,map)", (args) => answers.push(args));
  const list = [1, { b: null }];
  host.send("Go", { n: 2n ** 60n, list });
  list.push("later");
  host.run();
  expect(answers).toEqual([{ box: new GesRecord("Box", { a: [1, { b: null }] }), map: { n: 2n ** 60n } }]);
  expect(GesRecord.typeOf(answers[0].box)).toBe("Box");
});

test("handlers run by priority and then in order, each message to its end", () => {
  const { host, lines } = hostWith("on Go { emit Say('second message') }");
  host.on("Go", () => lines.push("later"));
  host.on("Go", () => lines.push("urgent"), { priority: 1 });
  expect(send(host, "Go")).toMatchObject({ state: "completed", processed: 2, emitted: 1 });
  expect(lines).toEqual(["urgent", "later", "second message"]);
});

test("tags choose handlers, and what none takes is undeliverable", () => {
  const { host, lines } = hostWith(`on Go(_ tags) { emit Hit with tags }
    on Hit matching #a without #b { emit Say('hit') }
    on undeliverable as lost { emit Say(lost.tags) }`);
  for (const tags of [["a"], ["a", "b"], ["c", "a"], [], ["a"]]) send(host, "Go", [tags]);
  expect(lines).toEqual(["hit", "[#a, #b]", "hit", "[]", "hit"]);
});

test("a waiting message keeps the handlers that it had", () => {
  const { host, lines, instance } = hostWith("on Go { emit Say(1) }");
  host.send("Go");
  expect([instance.detach(), instance.detach(), host.send("Go")]).toEqual([true, false, false]);
  host.run();
  expect(lines).toEqual(["1"]);
});

test("publishing also reaches the host's function, but not from an initialization that fails", () => {
  const published = [];
  const options = {
    publish: (message) => published.push(message.name),
    extensions: { game: { fail: () => JSON.parse("{") } },
  };
  const { host } = hostWith("on initialization { publish Hello }", options);
  expect(host.start().state).toBe("ready");
  const late = host.load(compile("on initialization { publish Lost; :game.fail() }\non Go {}"));
  expect(host.run().diagnostic.code).toBe("runtime.extensionCallFailed");
  expect([published, late.startResult.state, host.send("Go")]).toEqual([["Hello"], "error", false]);
});

test("a start that fails is thrown by the first send", () => {
  const { host } = hostWith("on initialization { for i from 1 to 9 {} }", { limits: { maxLoopIterations: 2 } });
  expect(() => host.send("Go")).toThrow("MaxLoopIterations is 2");
  expect(host.isReady).toBe(false);
});

test("delayed messages come by deadline, on the host's clock", () => {
  let now = 0;
  const source = "on Go { emit after 2s Say('c'); emit after 0.5s Say('a'); emit after 0.5s Say('b') }";
  const { host, lines } = hostWith(source, { clock: () => now });
  expect([send(host, "Go").state, host.nextMessageDelay]).toEqual(["waiting", 500_000]);
  now = 500_000;
  expect([host.run().state, lines]).toEqual(["waiting", ["a", "b"]]);
  now = 2_000_000;
  expect([host.run().state, lines]).toEqual(["completed", ["a", "b", "c"]]);
});

test("a runner pumps by timer, past the limit of one run", async () => {
  const { host, lines } = hostWith("on Go(_ n) { if n < 200 emit Go(n + 1) else emit after 0.005s Say(n) }");
  const runner = host.autoRun();
  host.send("Go", [0]);
  await runner.idle();
  runner.stop();
  expect(lines).toEqual(["200"]);
});

test("a runner that nobody listens to logs what fails", async () => {
  const log = vi.spyOn(console, "error").mockImplementation(() => {});
  const { host } = hostWith("on Go { for i from 1 to 9 {} }", { limits: { maxLoopIterations: 2 } });
  host.send("Go");
  await host.autoRun().idle();
  expect(log.mock.calls).toEqual([[expect.stringMatching(/in Go\(\).*MaxLoopIterations/)]]);
  log.mockRestore();
});

test.for([false, "eager"])("a failure ends one handler, and names its line (jit: %s)", (jit) => {
  const game = {
    spend() {
      throw new Fault("game.poor", "Not enough gold");
    },
  };
  const source = "function buy() be\n  :game.spend(3)\non Go { emit Say(buy()) }\non Go { emit Say('next') }";
  const { host, lines } = hostWith(source, { jit, extensions: { game } });
  const { state, diagnostic } = send(host, "Go");
  expect([state, diagnostic.code, diagnostic.handlerName, lines]).toEqual(["error", "game.poor", "Go()", ["next"]]);
  expect(sourceLocation(diagnostic.program, diagnostic.address).line).toBe(2);
});

test("a missing extension fails the load with a suggestion, and inherited members are out of reach", () => {
  const host = new Host({ extensions: { game: { spend() {} } } });
  expect(() => host.load(compile("on Go { :game.spent() }"))).toThrow(/:game.spent\(\).*game.spend/);
  expect(() => host.load(compile("on Go { :game.toString() }"))).toThrow("no extension");
  expect(() => host.load(compile("on Go { :constructor.assign() }"))).toThrow("no extension");
});

test("an external value shows only its declared fields, and comes back as the same object", () => {
  const Unit = new ExternalType({ name: "Unit", fields: { reach: "Quantity(m)" } });
  const source = "on Go(unit) { emit Say(unit.reach, unit.secret, unit is :Unit); emit Back(unit: unit) }";
  const { host, lines } = hostWith(source, { externalTypes: [Unit] });
  const unit = Unit.adopt({ reach: 3, secret: 1 });
  let back = null;
  host.on("Back", (args) => {
    back = args.unit;
  });
  send(host, "Go", { unit });
  expect(lines).toEqual(["3m nothing true"]);
  expect(back).toBe(unit);
});

test("a host cannot be run from its own handler", () => {
  const host = new Host();
  host.on("Go", () => host.run());
  expect(send(host, "Go").diagnostic.message).toContain("from within its own callbacks");
});

test("one host may run another from an extension, each on its own limits", () => {
  const inner = hostWith("on Go { for i from 1 to 50 {}; emit Say('inner') }", { jit: "eager" });
  const { host, lines } = hostWith("on Go { for i from 1 to 3 emit Say(:other.run()) }", {
    jit: "eager",
    limits: { maxLoopIterations: 3 },
    extensions: { other: { run: () => send(inner.host, "Go").state } },
  });
  expect(send(host, "Go").state).toBe("completed");
  expect(lines).toEqual(["completed", "completed", "completed"]);
});

test("the profile and the observer account for every opcode", () => {
  let observed = 0;
  const observer = {
    dispatchCompleted(_message, _signature, { opcodes }) {
      observed += opcodes;
    },
  };
  const source = "function f(_ x) be [x, 1]\non Go { for i from 1 to 3 emit Say(f(i)) }";
  const { host, instance } = hostWith(source, { profile: true, observer });
  const { opcodes } = send(host, "Go");
  expect([instance.profile.reduce((sum, count) => sum + count), observed]).toEqual([opcodes, opcodes]);
});
