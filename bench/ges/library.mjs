// node library.mjs PROGRAM BUDGET: prints the time that the library takes.
import { readFileSync } from "node:fs";
import { timeProgram } from "./time-program.mjs";

const [program, budget] = process.argv.slice(2);
console.log(String(timeProgram(readFileSync(program), { budget: Number(budget) })));
