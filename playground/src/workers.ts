import { Remote } from "./rpc.js";
import type { Runner } from "./worker/runner.js";
import type { Tools } from "./worker/tools.js";

/** Compiles, lists and reads files. It never runs a program, so diagnostics go on during a run. */
export const tools = new Remote<Tools>(
  () => new Worker(new URL("./worker/tools.ts", import.meta.url), { type: "module" }),
);

export const runner = new Remote<Runner>(
  () => new Worker(new URL("./worker/runner.ts", import.meta.url), { type: "module" }),
);
