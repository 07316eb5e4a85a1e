// Works out each line of standard input, such as `r = 2` and then `3.14 * r ^ 2`.
//
//   wick run examples/scripts/calculator/main.js

import { exit, lines } from "wick:io";
import { Calculator } from "./calculator.js";
import { InputError } from "./tokens.js";

const calculator = new Calculator();
let hasFailed = false;
for (const line of lines()) {
  if (line.trim() === "") continue;
  try {
    console.log(calculator.evaluate(line));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    console.error(`${line}\n${" ".repeat(error.offset)}^ ${error.message}`);
    hasFailed = true;
  }
}
exit(hasFailed ? 1 : 0);
