/** A snapshot refers to modules and functions by name, so that it outlives changes to the plugins' order and contents. */
import { qualifiedName } from "../runtime/host/parameters.js";
import type { Image } from "../runtime/image.js";
import type { FunctionRef, ModuleRef } from "../runtime/values/functions.js";
import type { SnapshotReader, SnapshotWriter } from "./encoding.js";
import { SnapshotError } from "./errors.js";

export interface SavedModule {
  readonly name: string;
  readonly functions: readonly string[];
}

/** Numbers the modules and functions that a snapshot uses, as they are met. */
export class NameWriter {
  private readonly modules = new Map<ModuleRef, { index: number; functions: Map<FunctionRef, number> }>();

  module(module: ModuleRef): number {
    if (!this.modules.has(module)) this.modules.set(module, { index: this.modules.size, functions: new Map() });
    return this.modules.get(module)!.index;
  }

  /** Its number within its module. */
  function(fn: FunctionRef): number {
    this.module(fn.module);
    const { functions } = this.modules.get(fn.module)!;
    if (!functions.has(fn)) functions.set(fn, functions.size);
    return functions.get(fn)!;
  }

  writeTable(writer: SnapshotWriter): void {
    writer.uint(this.modules.size);
    for (const [module, { functions }] of this.modules) {
      writer.text(module.name);
      writer.uint(functions.size);
      for (const { name } of functions.keys()) writer.text(name);
    }
  }
}

export function readNameTable(reader: SnapshotReader): Map<number, SavedModule> {
  const table = new Map<number, SavedModule>();
  for (let count = reader.count(); table.size < count; ) {
    table.set(table.size, {
      name: reader.text(),
      functions: Array.from({ length: reader.count() }, () => reader.text()),
    });
  }
  return table;
}

/** Finds a snapshot's modules and functions in a VM. */
export class NameReader {
  constructor(
    private readonly reader: SnapshotReader,
    private readonly table: ReadonlyMap<number, SavedModule>,
    private readonly image: Image,
  ) {}

  module(): ModuleRef {
    return this.find(this.savedModule());
  }

  function(): FunctionRef {
    const saved = this.savedModule();
    const name = saved.functions[this.reader.uint()];
    this.reader.check(name !== undefined, "it refers to a function that does not exist");
    const module = this.find(saved);
    return module.functions.get(name) ?? missing(`function ${qualifiedName({ module, name })}`);
  }

  private savedModule(): SavedModule {
    const saved = this.table.get(this.reader.uint());
    this.reader.check(saved, "it refers to a module that does not exist");
    return saved;
  }

  private find({ name }: SavedModule): ModuleRef {
    return this.image.modules.get(name) ?? missing(`module "${name}"`);
  }
}

function missing(what: string): never {
  throw new SnapshotError("PluginMismatch", `The snapshot holds the ${what.slice(0, 200)}, which no plugin has now`);
}
