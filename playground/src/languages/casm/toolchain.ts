import { AssemblyError, assemble, check } from "wickvm/casm";
import { std } from "wickvm/std";
import { candleTools } from "../candle/toolchain.js";
import type { Built, Toolchain } from "../toolchain.js";

const standard = std();

function build(source: string, name: string): Built | undefined {
  try {
    const { bytes, debugInfo } = assemble(source, { file: name });
    return { name, bytes, debugInfo };
  } catch (error) {
    if (error instanceof AssemblyError) return undefined;
    throw error;
  }
}

export const toolchain: Toolchain = {
  ...candleTools(),
  check: (source, name) => check(source, { file: name, plugins: [standard], onlyPlugins: true }),
  build,
  builtIns: () =>
    Object.entries(standard.modules.std!).map(([label, { params }]) => ({
      label,
      detail: `std (${params.join(", ")})`,
    })),
};
