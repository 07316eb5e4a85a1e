import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { NONE, sourceLocation } from "../../src/ges/format/index.js";
import { check, model, ret, SOURCE, sample } from "./support.js";

const program = sample();

/** The outcome when the value at a dotted path is replaced. */
function changed(changes) {
  const copy = structuredClone(program);
  for (const [path, value] of Object.entries(changes)) {
    const keys = path.split(".");
    keys.slice(0, -1).reduce((object, key) => object[key], copy)[keys.at(-1)] = value;
  }
  return check(copy);
}

const symbol = "debugSymbols.symbols.1";
const source = "sourceMap.sources.0";
const mapping = "sourceMap.mappings.1";
const bytes = Buffer.from(SOURCE);
const insideCharacter = bytes.indexOf("ö") + 1;
const { lineStarts } = program.sourceMap.sources[0];
const opaque = (fields) => ({ ...program.opaqueSections[0], ordinal: 1, ...fields });

test("the builder hashes a source and breaks its lines at LF, CRLF and CR", () => {
  expect(program.sourceMap.sources[0].sha256).toBe(createHash("sha256").update(SOURCE).digest("hex"));
  expect(lineStarts).toEqual([0, 19, 48, 70, 72]);
});

test.each([
  [{}, "valid"],
  [{ [`${symbol}.kind`]: 3 }, [33, 0x20, 1]],
  [{ "debugSymbols.names.1": "Size" }, [33, 0x20, 1]],
  [{ "debugSymbols.names.1": "_" }, "valid"],
  [{ [`${symbol}.name`]: 2 }, [22, 0x20, 1]],
  [{ [`${symbol}.codeLength`]: 0 }, [33, 0x20, 1]],
  [{ [`${symbol}.codeLength`]: 2 ** 32 - 1 }, [33, 0x20, 1]],
  [{ [`${symbol}.codeLength`]: 4 }, [33, 0x20, 1]],
  [{ [`${symbol}.register`]: NONE }, [33, 0x20, 1]],
  [{ [`${symbol}.register`]: 2 }, [33, 0x20, 1]],
  [{ [`${symbol}.register`]: 0 }, "valid"],
  [{ [`${source}.name`]: "" }, [34, 0x21, 0]],
  [{ [`${source}.lineStarts`]: [] }, [34, 0x21, 0]],
  [{ [`${source}.lineStarts`]: [1] }, [34, 0x21, 0]],
  [{ [`${source}.lineStarts`]: [0, 5, 5] }, [34, 0x21, 0]],
  [{ [`${source}.lineStarts`]: [0, 73] }, [34, 0x21, 0]],
  [{ [`${mapping}.sourceId`]: 1 }, [34, 0x21, 1]],
  [{ [`${mapping}.codeLength`]: 0 }, [34, 0x21, 1]],
  [{ [`${mapping}.byteLength`]: 0 }, [34, 0x21, 1]],
  [{ [`${mapping}.codeStart`]: 0 }, [34, 0x21, 1]],
  [{ [`${mapping}.codeLength`]: 9 }, [34, 0x21, 1]],
  [{ [`${mapping}.byteLength`]: 2 ** 32 - 1 }, [34, 0x21, 1]],
  [{ "sourceArchive.1": program.sourceArchive[0] }, [35, 0x22, 1]],
  [{ "sourceArchive.0.name": "" }, [35, 0x22, 0]],
  [{ "sourceArchive.0.content": "\ufeff" }, [35, 0x22, 0]],
  [{ sourceArchive: [] }, [36, 0x21]],
  [{ "sourceArchive.0.id": 1 }, [36, 0x21, 0]],
  [{ "sourceArchive.0.id": 1, sourceMap: undefined }, "valid"],
  [{ "sourceArchive.0.name": "other" }, [36, 0x21, 0]],
  [{ [`${source}.byteLength`]: 73 }, [36, 0x21, 0]],
  [{ "sourceArchive.0.content": SOURCE.replace("let", "var") }, [36, 0x21, 0]],
  [{ [`${source}.lineStarts`]: [0, 1, insideCharacter] }, [34, 0x21, 0]],
  [{ [`${source}.lineStarts`]: lineStarts.with(1, 18) }, [36, 0x21, 0]],
  [{ [`${source}.lineStarts`]: lineStarts.slice(0, -1) }, [36, 0x21, 0]],
  [{ [`${source}.lineStarts`]: lineStarts.toSpliced(3, 1) }, [36, 0x21, 0]],
  [{ [`${mapping}.byteOffset`]: insideCharacter }, [34, 0x21, 1]],
  [{ [`${mapping}.byteOffset`]: 0, [`${mapping}.byteLength`]: insideCharacter }, [34, 0x21, 1]],
  [{ [`${mapping}.byteOffset`]: insideCharacter, sourceArchive: undefined }, "valid"],
  [{ "buildMetadata.compilerVersion": "" }, [38, 0x30]],
  [{ "opaqueSections.1": opaque({}) }, "valid"],
  [{ "opaqueSections.1": opaque({ type: 0 }) }, [18, 0, 1]],
  [{ "opaqueSections.1": opaque({ ordinal: -1 }) }, [18, 0x8001, 1]],
  [{ "opaqueSections.1": opaque({ flags: 3 }) }, [18, 0x8001, 1]],
  [{ "opaqueSections.1": opaque({ flags: 2 }) }, [12, 0x8001, 1]],
  [{ "opaqueSections.1": opaque({ type: 4 }) }, [17, 4, 1]],
  [{ "opaqueSections.1": opaque({ type: 0x30, version: 2 }) }, [17, 0x30, 1]],
  [{ "opaqueSections.1": opaque({ type: 0x30 }), buildMetadata: undefined }, [38, 0x30, 1]],
  [
    { opaqueSections: [2, 3].map((version) => opaque({ type: 0x30, version })), buildMetadata: undefined },
    [17, 0x30, 1],
  ],
  [{ "opaqueSections.1": opaque({ ordinal: 0 }) }, [38, 0x8001, 1]],
  // Values that no file could hold
  [{ "code.1.w0": 65536 }, [38, 0x10, 1]],
  [{ "code.1": null }, [38, 0x10, 1]],
  [{ "bindings.2.id": 0.5 }, [38, 4, 2]],
  [{ programVersion: 1 }, [38]],
  [{ "strings.1": "\ud800" }, [20, 2, 1]],
  [{ [`${source}.sha256`]: "00" }, [38, 0x21, 0]],
  [{ lists: Array(65536).fill([]) }, [21, 3]],
])("change %#", (changes, outcome) => {
  expect(changed(changes), Object.keys(changes).join()).toEqual(outcome);
});

test("a symbol must start within a routine", () => {
  const symbols = [{ kind: 1, register: 0, name: 0, codeStart: 0, codeLength: 1 }];
  const early = model([ret, ret], { debugSymbols: { names: ["x"], symbols } });
  early.bindings[0].entryAddress = 1;
  expect(check(early)).toEqual([33, 0x20, 0]);
});

test("an address leads to its line and column", () => {
  const place = { sourceId: 0, name: "scripts/main.ges", line: 2, byteColumn: 17, byteOffset: 35, byteLength: 12 };
  expect(sourceLocation(program, 2)).toEqual({ ...place, column: 15 });
  expect(sourceLocation(sample({ archiveSources: false }), 1)).toEqual({ ...place, column: 17 });
  expect(sourceLocation(program, 3)).toMatchObject({ line: 3, column: 3 });
  expect([-1, 4, 99].map((address) => sourceLocation(program, address))).toEqual([undefined, undefined, undefined]);
  expect(sourceLocation(model([ret]), 0)).toBeUndefined();
});
