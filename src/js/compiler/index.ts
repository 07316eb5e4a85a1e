/** Compiles JavaScript, or TypeScript with its types erased, to a Candle executable. */
import { UsageError } from "../../candle/runtime/errors.js";
import { loadGraph, type Resolver } from "./graph.js";
import { Problems } from "./problems.js";
import { type CompiledScript, compileGraph } from "./program.js";

export type { ModuleSource, Resolver } from "./graph.js";
export { CompileError, type ProblemCode } from "./problems.js";
export type { CompiledScript };

export interface CompileOptions {
  /** The name of the script in messages. One that ends in `.ts` makes it TypeScript. By default `script.js`. */
  readonly file?: string | undefined;
  /** Finds the modules that the script imports. Without it, a script can import only `hostModules`. */
  readonly resolve?: Resolver | undefined;
  /** The specifiers of the modules that the host will give when it runs the script. */
  readonly hostModules?: readonly string[] | undefined;
  /** A folder's path with its final separator. Messages show the files inside it relative to it. */
  readonly base?: string | undefined;
}

/** Compiles the text of an ES module. It is rejected with a `CompileError` if the source is wrong or is refused. */
export async function compile(text: string, options: CompileOptions = {}): Promise<CompiledScript> {
  const { file = "script.js", resolve, hostModules = [], base } = options;
  if (typeof text !== "string") throw new UsageError("compile needs the text of a script, as a string");
  const problems = new Problems(base === undefined ? {} : { base });
  return compileGraph(await loadGraph({ file, text }, resolve, hostModules, problems), problems);
}
