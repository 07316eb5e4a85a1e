/** Loads the JavaScript modules of `-p`, which give a program extensions, external types and handlers. */
import type * as Ges from "../../ges/index.js";
import { statOf } from "../../node/files.js";
import { importFile } from "../../node/native-import.js";
import { didYouMean } from "../../source/suggest.js";
import { failure } from "./failures.js";
import { importEntryPoint } from "./native-import.js";

export type Library = typeof Ges;

/** What a module exports by default, or returns from the function that it exports by default. */
interface Plugin {
  readonly extensions?: Ges.Extensions;
  readonly externalTypes?: readonly Ges.ExternalType[];
  /** By the name or the signature of the message. */
  readonly handlers?: Readonly<Record<string, (args: Ges.Arguments, message: Ges.Message, host: Ges.Host) => void>>;
  /** Runs once the programs are loaded, before they start. */
  setup?(host: Ges.Host): unknown;
}

const MEMBER_TYPES = { extensions: "object", externalTypes: "object", handlers: "object", setup: "function" };

export interface Plugins {
  /**
   * The `wickvm/ges` that the plugins see, if there are any. The command must then use it too, since its own copy
   * would not recognise their classes.
   */
  readonly library: Library | undefined;
  readonly extensions: Ges.Extensions;
  readonly externalTypes: readonly Ges.ExternalType[];
  /** Adds the handlers, and runs each `setup`. */
  install(host: Ges.Host): Promise<void>;
}

export async function loadPlugins(paths: readonly string[] = []): Promise<Plugins> {
  const library = paths.length > 0 ? ((await importEntryPoint("wickvm/ges")) as Library) : undefined;
  const plugins = new Map<string, Plugin>();
  const namespaces = new Map<string, object>();
  const types = new Map<string, Ges.ExternalType>();
  for (const path of new Set(paths)) {
    await blaming(path, async () => {
      const plugin = await pluginAt(path, library!);
      plugins.set(path, plugin);
      for (const [name, members] of Object.entries(plugin.extensions ?? {})) claim(namespaces, name, members);
      for (const type of plugin.externalTypes ?? []) claim(types, type.name, type);
    });
  }
  return {
    library,
    extensions: Object.fromEntries(namespaces),
    externalTypes: [...types.values()],
    async install(host) {
      for (const [path, plugin] of plugins) await blaming(path, () => install(plugin, host));
    },
  };
}

async function blaming(path: string, action: () => Promise<void>): Promise<void> {
  try {
    await action();
  } catch (error) {
    const reason = error instanceof Error ? error.message : String(error);
    throw failure("cli.plugin", `Could not load the plugin: ${reason}`, { file: path });
  }
}

function claim<Value>(taken: Map<string, Value>, name: string, value: Value): void {
  if (taken.has(name)) throw new Error(`:${name} is defined twice`);
  taken.set(name, value);
}

async function pluginAt(path: string, library: Library): Promise<Plugin> {
  if (!statOf(path)?.isFile()) throw new Error("there is no such file");
  const exported = (await importFile(path)).default;
  const plugin = typeof exported === "function" ? await exported(library) : exported;
  const members = Object.keys(MEMBER_TYPES);
  const shape = `its default export must be an object with any of ${members.join(", ")}`;
  if (typeof plugin !== "object" || plugin === null) throw new Error(shape);
  for (const [key, value] of Object.entries(plugin)) {
    if (!members.includes(key)) throw new Error(`it has '${key}'; ${didYouMean(key, members) ?? shape}`);
    const wanted = MEMBER_TYPES[key as keyof Plugin];
    if (value !== undefined && typeof value !== wanted) throw new Error(`'${key}' must be of the type ${wanted}`);
  }
  const { externalTypes = [] } = plugin;
  if (!Array.isArray(externalTypes) || !externalTypes.every((type) => type instanceof library.ExternalType)) {
    throw new Error("'externalTypes' must be an array of this Wick's ExternalType, which a default function is given");
  }
  return plugin;
}

async function install(plugin: Plugin, host: Ges.Host): Promise<void> {
  const { handlers = {} } = plugin;
  for (const [pattern, handler] of Object.entries(handlers)) {
    if (typeof handler !== "function") throw new Error(`the handler for ${pattern} is not a function`);
    host.on(pattern, (args, message) => handler.call(handlers, args, message, host));
  }
  await plugin.setup?.(host);
}
