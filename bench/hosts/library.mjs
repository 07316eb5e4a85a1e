// node library.mjs EXECUTABLE OPTIONS: prints the time that the library takes. OPTIONS is JSON.
import { readFileSync } from "node:fs";
import { timeProgram } from "./time-program.mjs";

const [executable, options] = process.argv.slice(2);
console.log(String(await timeProgram(readFileSync(executable), JSON.parse(options))));
