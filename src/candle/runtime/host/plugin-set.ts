import { LoadError } from "../../format/errors.js";
import {
  checkArity,
  checkFunctionCount,
  type LoaderHost,
  moduleNameTaken,
  type PluginRequirement,
} from "../../format/executable.js";
import { MAX_MODULES } from "../../format/limits.js";
import type { DirectBody } from "./direct.js";
import { kindOfParameter, PARAMETERS, withNativeData } from "./parameters.js";
import type { NativeFunction, NativeType, ParameterKind, Plugin } from "./plugin.js";

export interface NativeModule {
  readonly name: string;
  readonly functions: readonly {
    readonly name: string;
    readonly kinds: readonly ParameterKind[];
    readonly direct: DirectBody | undefined;
  }[];
}

/** All about some plugins but their code. Plugins with equal layouts can share a compiled program. */
export interface PluginLayout {
  readonly identities: readonly Pick<Plugin, "name" | "version" | "serves">[];
  readonly modules: readonly NativeModule[];
  /** The other two as text. */
  readonly shape: string;
}

/** A host's plugins, checked and numbered. */
export class PluginSet implements LoaderHost {
  readonly plugins: Plugin[] = [];
  /** Every function of every module, in order. */
  readonly natives: readonly NativeFunction[];
  readonly nativeTypes = new Map<string, NativeType>();
  /** Those of `nativeTypes` that stand for JavaScript objects. */
  readonly hostTypes: NativeType[] = [];
  readonly layout: PluginLayout;
  private moduleNames: Set<string> | undefined = undefined;

  /** A host that makes new plugins for each VM will most likely give them the layout that the last ones had. */
  constructor(plugins: readonly Plugin[], likely?: PluginLayout) {
    if (!Array.isArray(plugins)) throw new LoadError("PluginLoad", "plugins must be an array");
    for (const plugin of plugins) this.add(plugin);
    const natives = likely && nativesIn(likely, plugins);
    this.layout = natives ? likely : layOut(plugins);
    this.natives = natives ?? nativesIn(this.layout, plugins)!;
  }

  get modules(): readonly NativeModule[] {
    return this.layout.modules;
  }

  provides({ name, version }: PluginRequirement): boolean {
    return this.plugins.some((plugin) => plugin.name === name && servesVersion(plugin, version));
  }

  hasModule(name: string): boolean {
    this.moduleNames ??= new Set(this.modules.map((module) => module.name));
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
    const { serves = [] } = plugin;
    if (!Array.isArray(serves) || serves.some((version) => typeof version !== "string")) {
      throw new LoadError("PluginLoad", `The serves of plugin "${plugin.name}" must be an array of versions`);
    }
    this.plugins.push(plugin);
    this.addNativeTypes(plugin);
  }

  private addNativeTypes({ name, nativeTypes = [] }: Plugin): void {
    if (!Array.isArray(nativeTypes) || nativeTypes.some((type) => typeof type?.name !== "string")) {
      throw new LoadError("PluginLoad", `The nativeTypes of plugin "${name}" must be an array of objects with names`);
    }
    for (const type of nativeTypes) {
      if ((this.nativeTypes.get(type.name) ?? type) !== type) {
        throw new LoadError("PluginLoad", `The name "${type.name}" is already used by another Native type`);
      }
      if (type.is && !this.nativeTypes.has(type.name)) this.hostTypes.push(type);
      this.nativeTypes.set(type.name, type);
    }
  }
}

export function servesVersion(plugin: Plugin, version: string): boolean {
  return plugin.version === version || plugin.serves?.includes(version) === true;
}

function layOut(plugins: readonly Plugin[]): PluginLayout {
  const modules: NativeModule[] = [];
  const names = new Set<string>();
  for (const [name, functions] of plugins.flatMap((plugin) => Object.entries(plugin.modules))) {
    // The last id, 65535, is not given out.
    if (modules.length === MAX_MODULES - 1) {
      throw new LoadError("ReachedPluginModuleLimit", "Plugin module count is limited to 32768");
    }
    if (names.has(name)) throw moduleNameTaken(name);
    if (!isTable(functions)) throw new LoadError("PluginLoad", `Module "${name}" must be an object of functions`);
    const entries = Object.entries(functions);
    checkFunctionCount(entries.length);
    names.add(name);
    modules.push({
      name,
      functions: entries.map(([key, definition]) => ({
        name: key,
        kinds: kindsOf(`${name}::${key}`, definition),
        direct: definition.direct,
      })),
    });
  }
  const identities = plugins.map(({ name, version, serves }) => ({ name, version, serves }));
  return {
    identities,
    modules,
    shape: JSON.stringify([identities, modules], (key, value) => (key === "direct" ? Boolean(value) : value)),
  };
}

/** The plugins' functions in order, or undefined if the plugins do not have this layout. */
function nativesIn({ identities, modules }: PluginLayout, plugins: readonly Plugin[]): NativeFunction[] | undefined {
  const natives: NativeFunction[] = [];
  let moduleCount = 0;
  for (const [i, plugin] of plugins.entries()) {
    if (plugin.name !== identities[i]?.name || plugin.version !== identities[i].version) return undefined;
    if (plugin.serves?.join("\n") !== identities[i].serves?.join("\n")) return undefined;
    for (const [name, definitions] of Object.entries(plugin.modules)) {
      const module = modules[moduleCount++];
      if (module?.name !== name || !isTable(definitions)) return undefined;
      const keys = Object.keys(definitions);
      if (keys.length !== module.functions.length) return undefined;
      for (let id = 0; id < keys.length; id++) {
        const expected = module.functions[id]!;
        const definition = definitions[expected.name];
        if (
          keys[id] !== expected.name ||
          !hasKinds(definition, expected.kinds) ||
          definition!.direct !== expected.direct
        )
          return undefined;
        natives.push(
          expected.kinds.includes("native") ? withNativeData(`${name}::${keys[id]}`, definition!) : definition!,
        );
      }
    }
  }
  return plugins.length === identities.length && moduleCount === modules.length ? natives : undefined;
}

function hasKinds(definition: NativeFunction | undefined, kinds: readonly ParameterKind[]): boolean {
  const params = definition?.params;
  if (!Array.isArray(params) || params.length !== kinds.length) return false;
  for (let i = 0; i < kinds.length; i++) if (kindOfParameter(params[i]) !== kinds[i]) return false;
  return typeof definition!.call === "function";
}

function isTable(value: unknown): boolean {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

function kindsOf(name: string, definition: NativeFunction): readonly ParameterKind[] {
  if (!Array.isArray(definition?.params) || typeof definition.call !== "function") {
    throw new LoadError("PluginLoad", `${name} must be an object with a params array and a call function`);
  }
  checkArity({ parameters: definition.params.length, captures: 0 });
  const kinds = definition.params.map(kindOfParameter);
  for (const kind of kinds) {
    if (Object.hasOwn(PARAMETERS, kind)) continue;
    const known = Object.keys(PARAMETERS).join(", ");
    throw new LoadError("PluginLoad", `${name} has a parameter of unknown kind "${kind}"; the kinds are ${known}`);
  }
  return kinds;
}
