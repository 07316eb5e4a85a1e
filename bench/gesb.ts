/** Times reading and writing `.gesb` files beside `JSON.parse` and `JSON.stringify` of the same programs. */
import { fileURLToPath } from "node:url";
import { sha256 } from "@noble/hashes/sha2.js";
import type { Program } from "wickvm/gesb";

// The built package is timed, as users get it. Run `npm run bundle` first.
const gesb: typeof import("wickvm/gesb") = await import(new URL("../dist/gesb.js", import.meta.url).href);
const { ProgramBuilder, programsEqual, readProgram, writeProgram } = gesb;

/** Times are medians in milliseconds. */
export interface GesbRow {
  readonly name: string;
  readonly bytes: number;
  /** Decoding and all validation, hashing included. */
  readonly read: number;
  /** SHA-256 alone, of the sources that reading must hash. */
  readonly hash: number;
  readonly jsonParse: number;
  readonly write: number;
  readonly jsonStringify: number;
}

/** The longest chain of calls that fits: 21,845 routines of three instructions. */
function deepCallChain(): Program {
  const builder = new ProgramBuilder("bench");
  const routines = 21_845;
  for (let index = 0; index < routines; index++) {
    if (index === 0) builder.bind("MessageHandler", "Start");
    else builder.bind("Function", `f${index}`);
    builder.emit("RegisterLocals", [1]);
    if (index + 1 < routines) builder.emit("Call", [0, builder.address + 2]);
    else builder.emit("LoadInteger", [0, 1]);
    builder.emit("ReturnValue", [0]);
  }
  return builder.build();
}

/** Handlers that each filter a range into a list and send it, with symbols, and with a source of `sourceBytes`. */
function handlers(count: number, sourceBytes: number): Program {
  const builder = new ProgramBuilder("bench");
  const line = 'on Tick(limit) { emit Found(items: 1 to limit where it > 10, "é") }'.padEnd(78).concat("\n");
  const sourceId = builder.source("main.ges", line.repeat(sourceBytes / 80));
  const found = builder.bind("OutboundMessage", "Found", ["items"]);
  for (let index = 0; index < count; index++) {
    const [start, done] = [builder.address, builder.label()];
    const source = { sourceId, byteOffset: index * 80, byteLength: 14 };
    builder.bind("MessageHandler", `Tick${index}`, ["limit"]);
    builder.emit("RegisterLocals", [5], { source });
    builder.emit("LoadInteger", [1, index]);
    builder.emit("CreateRangeIterator", [2, 1, 0]);
    builder.emit("ListBuilderCreate", [3]);
    const loop = builder.place();
    builder.emit("IteratorNext", [4, 2, done]);
    builder.emit("Greater", [5, 4, 1]);
    builder.emit("JumpIfNotTrue", [5, loop]);
    builder.emit("ListBuilderAdd", [3, 4]);
    builder.emit("Jump", [loop]);
    builder.place(done);
    builder.emit("ListBuilderFinish", [3, 3]);
    builder.emit("EmitMessage", [found, [3]], { source });
    builder.emit("ReturnVoid");
    builder.symbol("Parameter", "limit", 0, start);
  }
  return builder.build();
}

/** Runs the tasks in turn, round after round, so that they share the machine's noise. */
function medians(tasks: (() => unknown)[], rounds: number): number[] {
  const times = tasks.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    tasks.forEach((task, index) => {
      const start = performance.now();
      task();
      times[index]!.push(performance.now() - start);
    });
  }
  return times.map((list) => list.sort((a, b) => a - b)[rounds >> 1]!);
}

function measure(name: string, built: Program, rounds: number): GesbRow {
  const bytes = writeProgram(built);
  const program = readProgram(bytes);
  if (!programsEqual(program, built)) throw new Error(`${name} does not read back as it was written`);
  const plain = { ...program, programVersion: String(program.programVersion) };
  const json = JSON.stringify(plain);
  const hashed = (program.sourceMap && program.sourceArchive?.map(({ content }) => Buffer.from(content))) ?? [];
  const [read, hash, jsonParse, write, jsonStringify] = medians(
    [
      () => readProgram(bytes),
      () => hashed.map((text) => sha256(text)),
      () => JSON.parse(json),
      () => writeProgram(program),
      () => JSON.stringify(plain),
    ],
    rounds,
  ) as [number, number, number, number, number];
  return { name, bytes: bytes.length, read, hash, jsonParse, write, jsonStringify };
}

export function benchmarkGesb(): GesbRow[] {
  const archive = handlers(100, 32 << 20);
  return [
    measure("Deep call chain", deepCallChain(), 15),
    measure("50 handlers", handlers(50, 4000), 301),
    measure("5,000 handlers", handlers(5000, 400_000), 15),
    measure("32 MiB archive", { ...archive, sourceMap: undefined }, 5),
    measure("32 MiB archive and map", archive, 5),
  ];
}

/** A Markdown table. The ratio is of reading, less hashing, to `JSON.parse`; lower is faster. */
export function formatGesbRows(rows: readonly GesbRow[]): string {
  const lines = rows.map(({ name, bytes, read, hash, jsonParse, write, jsonStringify }) => {
    const figures = [read, hash, jsonParse, (read - hash) / jsonParse, write, jsonStringify];
    return `| ${[name, bytes, ...figures.map((figure) => figure.toFixed(2))].join(" | ")} |`;
  });
  const head = "| File | Bytes | Read (ms) | Of it SHA-256 | JSON.parse | Ratio | Write (ms) | JSON.stringify |";
  return [head, `|---${"|--:".repeat(7)}|`, ...lines].join("\n");
}

if (process.argv[1] === fileURLToPath(import.meta.url)) console.log(formatGesbRows(benchmarkGesb()));
