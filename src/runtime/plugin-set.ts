import { LoadError } from "../format/errors.js";
import {
  checkArity,
  checkFunctionCount,
  type LoaderHost,
  moduleNameTaken,
  type PluginRequirement,
} from "../format/executable.js";
import { MAX_MODULES } from "../format/limits.js";
import { PARAMETERS } from "./parameters.js";
import type { NativeFunction, NativeType, ParameterKind, Plugin } from "./plugin.js";

export interface NativeModule {
  readonly name: string;
  readonly functions: readonly { readonly name: string; readonly kinds: readonly ParameterKind[] }[];
}

/** A host's plugins, checked and numbered. */
export class PluginSet implements LoaderHost {
  readonly plugins: Plugin[] = [];
  readonly modules: NativeModule[] = [];
  /** Every function of every module, in order. */
  readonly natives: NativeFunction[] = [];
  readonly nativeTypes = new Map<string, NativeType>();
  /** Equal for two sets that differ only in their functions' code, and so can share compiled programs. */
  readonly shape: string;
  private readonly moduleNames = new Set<string>();

  constructor(plugins: readonly Plugin[]) {
    if (!Array.isArray(plugins)) throw new LoadError("PluginLoad", "plugins must be an array");
    for (const plugin of plugins) this.add(plugin);
    this.shape = JSON.stringify([plugins.map(({ name, version }) => [name, version]), this.modules]);
  }

  provides({ name, version }: PluginRequirement): boolean {
    return this.plugins.some((plugin) => plugin.name === name && plugin.version === version);
  }

  hasModule(name: string): boolean {
    return this.moduleNames.has(name);
  }

  private add(plugin: Plugin): void {
    if (typeof plugin?.name !== "string" || typeof plugin.version !== "string" || !isTable(plugin.modules)) {
      throw new LoadError("PluginLoad", "A plugin must be an object with a name, a version and modules");
    }
    if (this.plugins.some(({ name }) => name === plugin.name)) {
      throw new LoadError(
        "PluginNameAlreadyUsed",
        `The name "${plugin.name}" is already used by another loaded plugin`,
      );
    }
    if ((plugin.save === undefined) !== (plugin.restore === undefined)) {
      throw new LoadError("PluginLoad", `Plugin "${plugin.name}" must have both save and restore, or neither`);
    }
    this.plugins.push(plugin);
    this.addNativeTypes(plugin);
    for (const [name, functions] of Object.entries(plugin.modules)) {
      // The last id, 65535, is not given out.
      if (this.modules.length === MAX_MODULES - 1) {
        throw new LoadError("ReachedPluginModuleLimit", "Plugin module count is limited to 32768");
      }
      if (this.moduleNames.has(name)) throw moduleNameTaken(name);
      if (!isTable(functions)) throw new LoadError("PluginLoad", `Module "${name}" must be an object of functions`);
      const entries = Object.entries(functions);
      checkFunctionCount(entries.length);
      this.moduleNames.add(name);
      this.modules.push({
        name,
        functions: entries.map(([key, definition]) => ({ name: key, kinds: kindsOf(`${name}::${key}`, definition) })),
      });
      for (const [, definition] of entries) this.natives.push(definition);
    }
  }

  private addNativeTypes({ name, nativeTypes = [] }: Plugin): void {
    if (!Array.isArray(nativeTypes) || nativeTypes.some((type) => typeof type?.name !== "string")) {
      throw new LoadError("PluginLoad", `The nativeTypes of plugin "${name}" must be an array of objects with names`);
    }
    for (const type of nativeTypes) {
      if ((this.nativeTypes.get(type.name) ?? type) !== type) {
        throw new LoadError("PluginLoad", `The name "${type.name}" is already used by another Native type`);
      }
      this.nativeTypes.set(type.name, type);
    }
  }
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function kindsOf(name: string, definition: NativeFunction): readonly ParameterKind[] {
  if (!Array.isArray(definition?.params) || typeof definition.call !== "function") {
    throw new LoadError("PluginLoad", `${name} must be an object with a params array and a call function`);
  }
  checkArity({ parameters: definition.params.length, captures: 0 });
  for (const kind of definition.params) {
    if (Object.hasOwn(PARAMETERS, kind)) continue;
    const known = Object.keys(PARAMETERS).join(", ");
    throw new LoadError("PluginLoad", `${name} has a parameter of unknown kind "${kind}"; the kinds are ${known}`);
  }
  return [...definition.params];
}
