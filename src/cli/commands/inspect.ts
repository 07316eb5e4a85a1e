import type { Command } from "commander";
import { hex } from "../../bytes/text.js";
import { formatName, quote } from "../../candle/casm/literals.js";
import { type FunctionRecord, type PluginRequirement, readExecutable } from "../../candle/format/executable.js";
import { FORMAT_VERSION } from "../../candle/format/limits.js";
import { openProgram } from "../../node/program-file.js";
import { stdout } from "../../node/stdio.js";
import { hostOf } from "../launch/program.js";
import { addHostOptions, type HostFlags } from "../options.js";

/** Sizes are in bytes. The format gives a function no length, so its size is the distance to the next entry. */
interface Summary {
  readonly format: "candle";
  readonly version: number;
  readonly sizes: { file: number; tables: number; resources: number; code: number; topLevel: number };
  /** Those that the debug information names; `null` without any. */
  readonly sources: readonly string[] | null;
  readonly plugins: readonly PluginRequirement[];
  readonly modules: readonly { name: string; functions: (FunctionRecord & { size: number })[] }[];
  readonly resources: readonly { id: string; size: number }[];
}

/** One long name must not pad every other line. */
const WIDEST_NAME = 40;

export function define(command: Command): void {
  addHostOptions(command)
    .description("show the plugins, modules, functions, resources and sizes of an executable or a .gesb file")
    .argument("<file>", "an executable, a .gesb file, a script or CASM source")
    .option("--json", "print JSON")
    .action(async (path: string, { json = false, ...flags }: HostFlags & { json?: boolean }) => {
      const { kind, bytes, debugInfo } = await openProgram(path, await hostOf(flags));
      if (kind === "gesb") {
        stdout.write((await import("../ges/describe.js")).inspectGesb(bytes, json));
        return;
      }
      const summary = summarise(bytes, (await debugInfo())?.files ?? null);
      for (const line of json ? [JSON.stringify(summary)] : describe(summary)) stdout.write(`${line}\n`);
    });
}

function summarise(bytes: Uint8Array, sources: readonly string[] | null): Summary {
  const { plugins, modules, resources, code } = readExecutable(bytes);
  const entries = modules.flatMap(({ functions }) => functions.map(({ entry }) => Math.min(entry, code.length)));
  const bounds = Array.from(new Set([...entries, code.length])).sort((a, b) => a - b);
  const sizeAt = new Map(bounds.map((entry, i) => [entry, (bounds[i + 1] ?? entry) - entry]));
  const data = resources.reduce((total, { data }) => total + data.length, 0);
  const tables = bytes.length - data - code.length;
  return {
    format: "candle",
    version: FORMAT_VERSION,
    sizes: { file: bytes.length, tables, resources: data, code: code.length, topLevel: bounds[0]! },
    sources,
    plugins,
    modules: modules.map(({ name, functions }) => ({
      name,
      functions: functions.map((record) => ({ ...record, size: sizeAt.get(record.entry) ?? 0 })),
    })),
    resources: resources.map(({ id, data }) => ({ id, size: data.length })),
  };
}

function* describe({ version, sizes, sources, plugins, modules, resources }: Summary): Generator<string> {
  yield `Candle ${version} executable, ${sizes.file} bytes`;
  yield `  code ${sizes.code} (top level ${sizes.topLevel}), resources ${sizes.resources}, tables ${sizes.tables}`;
  yield `  debug information: ${sources ? "yes" : "no"}`;
  yield `\nPlugins (${plugins.length})`;
  for (const plugin of plugins) yield `  ${formatName(plugin.name)} ${quote(plugin.version)}`;
  yield `\nModules (${modules.length})`;
  for (const { name, functions } of modules) {
    yield `  ${formatName(name)}`;
    const headers = aligned(
      functions.map((record) => `${formatName(record.name)}(${record.parameters};${record.captures})`),
    );
    for (const [i, { entry, size }] of functions.entries())
      yield `    ${headers[i]}  at 0x${hex(entry, 8)} ${sized(size)}`;
  }
  yield `\nResources (${resources.length})`;
  const ids = aligned(resources.map(({ id }) => quote(id)));
  for (const [i, { size }] of resources.entries()) yield `  ${ids[i]} ${sized(size)}`;
}

function aligned(texts: readonly string[]): string[] {
  const width = texts.reduce((widest, text) => Math.max(widest, text.length), 0);
  return texts.map((text) => text.padEnd(Math.min(width, WIDEST_NAME)));
}

function sized(size: number): string {
  return `${String(size).padStart(8)} ${size === 1 ? "byte" : "bytes"}`;
}
