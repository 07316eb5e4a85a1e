/** Runs one test as an ES module, in Wick or in Node. */
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createContext, runInContext } from "node:vm";
import { load, WickError } from "../../src/candle/vm/index.js";
import { CompileError, compile } from "../../src/js/compiler/index.js";
import { configureBuiltins } from "../../src/js/natives/settings.js";
import { jsPlugin } from "../../src/js/plugin.js";
import { loadRegExpEngine } from "../../src/js/regexp/linear.js";
import type { Case } from "./cases.js";

export type Outcome = { readonly kind: "passed" } | { readonly kind: "refused" | "wrong"; readonly reason: string };

const PASSED: Outcome = { kind: "passed" };
const FUEL = 20_000_000;
const plugins = [jsPlugin()];
await loadRegExpEngine();

function wrong(reason: string): Outcome {
  return { kind: "wrong", reason };
}

export async function runInWick({ file, text, flags, negative }: Case): Promise<Outcome> {
  const resolve = (specifier: string, importer: string): { file: string; text: string } => {
    const path = join(dirname(importer), specifier);
    return { file: path, text: path === file ? text : readFileSync(path, "utf8") };
  };
  try {
    const { bytes } = await compile(text, { file, resolve });
    if (negative && negative.phase !== "runtime") return wrong("It compiled");
    const vm = load(bytes, { plugins }).createVm({ fuel: FUEL });
    configureBuiltins(vm.machine, { clock: Date.now });
    vm.run();
    const failure = flags.includes("async") ? vm.getGlobal("js:outcome262") : "";
    return negative ? wrong("It ran to its end") : failure === "" ? PASSED : wrong(String(failure));
  } catch (error) {
    if (!(error instanceof WickError)) return wrong(String((error as Error).stack));
    if (error instanceof CompileError) {
      return negative && negative.phase !== "runtime"
        ? PASSED
        : { kind: "refused", reason: error.diagnostics[0]!.message };
    }
    if (["Unsupported", "FuelExhausted", "MemoryLimit"].includes(error.type))
      return { kind: "refused", reason: error.message };
    const isExpected =
      error.type === negative?.type || (negative?.type === "Test262Error" && error.type === "Uncaught");
    return isExpected ? PASSED : wrong(`${error.type}: ${error.message}`);
  }
}

/** Whether Node passes a test and leaves no promise rejected, which would end a process of its own. */
export async function passesInNode(test: Case): Promise<boolean> {
  let isRejected = false;
  const note = (): void => {
    isRejected = true;
  };
  process.on("unhandledRejection", note);
  const passes = runInNode(test);
  await new Promise(setImmediate);
  process.off("unhandledRejection", note);
  return passes && !isRejected;
}

/** Runs a test that is not a module with a module's strictness, scope and `this`. */
function runInNode({ text, flags, negative }: Case): boolean {
  if (flags.includes("module")) return true;
  const body = text.replace("export let outcome262", "globalThis.outcome262");
  const context = createContext({}, { microtaskMode: "afterEvaluate" });
  try {
    runInContext(`"use strict";(() => { (function () {${body}\n})(); })()`, context, { timeout: 5000 });
    return !negative && !context.outcome262;
  } catch (error) {
    return (error as Error)?.constructor?.name === negative?.type;
  }
}
