import { expect, test } from "vitest";
import { Flag, IteratorMode, listProgram, PatternKind, ProgramBuilder, TypeKind } from "../../src/ges/format/index.js";
import { sample } from "./support.js";

const textOf = (program) =>
  listProgram(program)
    .map(({ text }) => text)
    .join("\n");

test("a listing has signatures, local names and source lines", () => {
  expect(textOf(sample())).toMatchInlineSnapshot(`
    "Module demo.game  ; version 18446744073709551615
    OutboundMessage Moved(by)  ; id 0

    MessageHandler Start(speed) requires #fast excludes #muted  ; id 0, 5 registers, call depth 1
         ; scripts/main.ges:1:1  on Start(speed) {
      0  RegisterLocals       1
         ; scripts/main.ges:2:15  let größe = twice(speed)
      1  StageRegister        r0:speed
      2  Call                 r1:size, @5 twice(value)
         ; scripts/main.ges:3:3  emit Moved(größe)
      3  EmitMessage          Moved(by), [r1:size]
      4  ReturnVoid

    Function twice(value)  ; id 0
      5  RegisterLocals       2
      6  LoadInteger          r1, 2  {Meter}
      7  Multiply             r2, r0, r1
      8  ReturnValue          r2"
  `);
  const addresses = listProgram(sample()).flatMap(({ kind, address }) => (kind === "instruction" ? [address] : []));
  expect(addresses).toEqual([0, 1, 2, 3, 4, 5, 6, 7, 8]);
});

test("each kind of operand is resolved", () => {
  const builder = new ProgramBuilder("demo");
  const floor = builder.bind("ExtensionCall", "math.floor", ["_"]);
  builder.emit("Nop");
  builder.bind("Predicate", "isReady");
  builder.emit("RegisterLocals", [3]);
  for (const value of [-0, 2, 1e21, Number.NaN, 0xfff0000000000001n]) builder.emit("LoadFloat", [0, value]);
  builder.emit("LoadInteger", [0, -(2n ** 63n)]);
  builder.emit("LoadText", [0, 'a"\n\x1b[2J\u202e']);
  builder.emit("LoadTag", [0, "hot"]);
  builder.emit("LoadMessage", [0, ["Hit", "by"], [1]]);
  builder.emit("Cast", [0, 0, TypeKind.Percentage]);
  builder.emit("CheckCustomType", [0, 0, "Enemy"]);
  builder.emit("CallExternal", [0, floor, [1]], { flags: Flag.Predicate });
  builder.emit("TakePattern", [0, 1, -2, PatternKind.CountFace, 2]);
  builder.emit("IteratorCreate", [2, [0, 1]], { flags: IteratorMode.Cartesian });
  builder.emit("Call", [0, builder.address + 2]);
  builder.emit("ReturnVoid");
  builder.emit("ReturnVoid");
  expect(textOf(builder.build())).toMatchInlineSnapshot(`
    "Module demo  ; version 0
    ExtensionCall math.floor(_)  ; id 0

    ; Outside every routine
       0  Nop

    Predicate isReady()  ; id 0
       1  RegisterLocals       3
       2  LoadFloat            r0, -0.0
       3  LoadFloat            r0, 2.0
       4  LoadFloat            r0, 1e+21
       5  LoadFloat            r0, NaN
       6  LoadFloat            r0, NaN(0xFFF0000000000001)
       7  LoadInteger          r0, -9223372036854775808
       8  LoadText             r0, "a\\"\\n\\u001b[2J\\u{202E}"
       9  LoadTag              r0, #hot
      10  LoadMessage          r0, [Hit, by], [r1]
      11  Cast                 r0, r0, Percentage
      12  CheckCustomType      r0, r0, Enemy
      13  CallExternal         r0, math.floor(_), [r1]  {Predicate}
      14  TakePattern          r0, r1, -2, CountFace, r2
      15  IteratorCreate       r2, [r0, r1]  {Cartesian}
      16  Call                 r0, @18
      17  ReturnVoid

    Routine @18
      18  ReturnVoid"
  `);
});

test("long texts, lists and source lines are cut, and control characters are escaped", () => {
  const builder = new ProgramBuilder("demo");
  const long = "😀".repeat(5000);
  const source = { sourceId: builder.source("a\x1b\n", `\x07x${long}`), byteOffset: 0, byteLength: 1 };
  builder.bind("MessageHandler", "Start", Array(5000).fill("_"));
  builder.emit("LoadText", [0, `x${long}`], { source });
  builder.emit("BindHandler", [0, 0, Array(5000).fill(0)]);
  builder.emit("ReturnVoid");
  for (const { text } of listProgram(builder.build())) {
    expect([text.length < 300, text.isWellFormed(), /\p{Cc}/u.test(text)], text).toEqual([true, true, false]);
  }
});
