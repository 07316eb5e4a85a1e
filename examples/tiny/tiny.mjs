// A compiler for a tiny language. It writes an executable, and debug information that lets stack traces and
// debuggers show lines of Tiny:
//
//   node examples/tiny/tiny.mjs examples/tiny/primes.tiny primes.candle
//   wick run primes.candle

import { readFileSync } from "node:fs";
import { writeProgram } from "wickvm/node";
import { compile } from "./compile.mjs";

const [input, output] = process.argv.slice(2);
if (!output?.endsWith(".candle")) {
  console.error("usage: node tiny.mjs PROGRAM.tiny OUTPUT.candle");
  process.exit(2);
}

try {
  await writeProgram(output, compile(readFileSync(input, "utf8"), input));
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
