import { attachScript, type CompiledScript, CompileError, compileWithIo, JAVASCRIPT, jsPlugin } from "wickvm/js";
import { candleTools } from "../candle/toolchain.js";
import type { Problem, Toolchain } from "../toolchain.js";

/** A script here is one file, so it can import only what the page gives it. */
function refuseImport(): never {
  throw new Error('the playground has one file at a time, and one module, "wick:io"');
}

async function attempt(
  source: string,
  file: string,
): Promise<{ built?: CompiledScript; problems: readonly Problem[] }> {
  try {
    return { built: await compileWithIo(source, { file, resolve: refuseImport }), problems: [] };
  } catch (error) {
    if (error instanceof CompileError) return { problems: error.diagnostics };
    throw error;
  }
}

export const toolchain: Toolchain = {
  ...candleTools({
    plugins: () => [jsPlugin()],
    languages: [JAVASCRIPT],
    async connect(vm, terminal): Promise<void> {
      await attachScript(vm, {
        clock: Date.now,
        console: (level, text) =>
          terminal.write(level === "warn" || level === "error" ? "stderr" : "stdout", `${text}\n`),
      });
    },
  }),
  check: async (source, name) => (await attempt(source, name)).problems,
  async build(source, name) {
    const { built } = await attempt(source, name);
    return built && { name, ...built };
  },
};
