import { ByteReader } from "../../bytes/reader.js";
import { decodeUtf8, hex } from "../../bytes/text.js";
import { ByteWriter } from "../../bytes/writer.js";
import { LoadError } from "./errors.js";
import { FORMAT_VERSION, MAX_ARITY, MAX_MODULES, MAX_RESOURCE_BYTES, MAX_TABLE_LENGTH } from "./limits.js";

export interface Executable {
  readonly plugins: readonly PluginRequirement[];
  readonly modules: readonly ModuleRecord[];
  readonly resources: readonly ResourceRecord[];
  readonly code: Uint8Array;
}

export interface PluginRequirement {
  readonly name: string;
  readonly version: string;
}

export interface ModuleRecord {
  readonly name: string;
  readonly functions: readonly FunctionRecord[];
}

export interface FunctionRecord {
  readonly name: string;
  /** An offset into the code. The loader does not check it. */
  readonly entry: number;
  readonly parameters: number;
  readonly captures: number;
}

export interface ResourceRecord {
  readonly id: string;
  readonly data: Uint8Array;
}

/** The host's plugins. The loader asks in file order, so that the first fault in the file is the one reported. */
export interface LoaderHost {
  provides(requirement: PluginRequirement): boolean;
  hasModule(name: string): boolean;
}

/** `CAND`, read as a little-endian u32. */
const MAGIC = 0x444e4143;

/**
 * Reads and checks an executable. Resources and code are views of `bytes`. Without a `host`, plugin requirements are
 * not checked.
 */
export function readExecutable(bytes: Uint8Array, host?: LoaderHost): Executable {
  const reader = openFile(bytes);
  const plugins = readTable(reader.u16(), () => readRequirement(reader, host));
  const moduleCount = reader.u16();
  checkModuleCount(moduleCount, reader.offset - 2);
  const moduleNames = new Set<string>();
  const modules = readTable(moduleCount, () => readModule(reader, moduleNames, host));
  const resourceIds = new Set<string>();
  const resources = readTable(reader.u16(), () => readResource(reader, resourceIds));
  return { plugins, modules, resources, code: reader.bytes(reader.remaining) };
}

/** Whether the file asks for a plugin of this name. A damaged file is left for `readExecutable` to report. */
export function requiresPlugin(bytes: Uint8Array, name: string): boolean {
  try {
    const reader = openFile(bytes);
    for (let left = reader.u16(); left > 0; left--) if (readRequirement(reader, undefined).name === name) return true;
  } catch (error) {
    if (!(error instanceof LoadError)) throw error;
  }
  return false;
}

/** Writes an executable. One that the loader would refuse gives the same `LoadError` here. */
export function writeExecutable({ plugins, modules, resources, code }: Executable): Uint8Array {
  const writer = new ByteWriter();
  writer.u32(MAGIC);
  writer.u16(FORMAT_VERSION);
  writeCount(writer, plugins.length, "ReachedPluginLimit", "Plugin requirement count is limited to 65535");
  for (const { name, version } of plugins) {
    writer.string(name);
    writer.string(version);
  }
  checkModuleCount(modules.length, writer.length);
  writer.u16(modules.length);
  for (const { name, functions } of modules) {
    writer.string(name);
    checkFunctionCount(functions.length);
    writer.u16(functions.length);
    for (const record of functions) {
      checkArity(record, writer.length);
      writer.string(record.name);
      writer.u32(record.entry);
      writer.u8(record.parameters);
      writer.u8(record.captures);
    }
  }
  writeCount(writer, resources.length, "ReachedResourceLimit", "Resource count is limited to 65535");
  for (const { id, data } of resources) {
    writer.string(id);
    writer.u32(data.length);
    writer.bytes(data);
  }
  writer.bytes(code);
  const bytes = writer.finish();
  readExecutable(bytes);
  return bytes;
}

export function moduleNameTaken(name: string, offset?: number): LoadError {
  return new LoadError("ModuleNameAlreadyUsed", `The name "${name}" is already used by another module`, offset);
}

export function checkFunctionCount(count: number): void {
  if (count > MAX_TABLE_LENGTH) {
    throw new LoadError("ReachedFunctionLimit", "Function count is limited to 65535 per module");
  }
}

export function checkArity(counts: { parameters: number; captures: number }, offset?: number): void {
  if (counts.parameters > MAX_ARITY) {
    throw new LoadError("ReachedFunctionParameterLimit", "Function parameter count is limited to 8", offset);
  }
  if (counts.captures > MAX_ARITY) {
    throw new LoadError("ReachedFunctionCaptureLimit", "Function capture count is limited to 8", offset);
  }
}

function checkModuleCount(count: number, offset: number): void {
  if (count > MAX_MODULES) throw new LoadError("ReachedModuleLimit", "Module count is limited to 32768", offset);
}

function writeCount(writer: ByteWriter, count: number, type: string, message: string): void {
  if (count > MAX_TABLE_LENGTH) throw new LoadError(type, message, writer.length);
  writer.u16(count);
}

function openFile(bytes: Uint8Array): ByteReader {
  const reader = new ByteReader(
    bytes,
    (offset) => new LoadError("UnexpectedEndOfFile", "Reached end of file while reading", offset),
  );
  if (reader.u32() !== MAGIC) {
    const found = Array.from(bytes.subarray(0, 4), (byte) => hex(byte, 2)).join("");
    throw new LoadError("InvalidMagic", `Expected 0x43414E44, found 0x${found}`, 0);
  }
  const version = reader.u16();
  if (version !== FORMAT_VERSION) {
    throw new LoadError("UnsupportedVersion", `Expected Candle 1, found Candle ${version}`, 4);
  }
  return reader;
}

function readTable<Entry>(count: number, readEntry: () => Entry): Entry[] {
  const entries: Entry[] = [];
  while (entries.length < count) entries.push(readEntry());
  return entries;
}

function readString(reader: ByteReader): string {
  const offset = reader.offset;
  const text = decodeUtf8(reader.bytes(reader.u32()));
  if (text === undefined) throw new LoadError("InvalidString", "Read invalid string", offset);
  return text;
}

function readRequirement(reader: ByteReader, host: LoaderHost | undefined): PluginRequirement {
  const offset = reader.offset;
  const requirement = { name: readString(reader), version: readString(reader) };
  if (host && !host.provides(requirement)) {
    const message =
      "Program requires a plugin that could not be found or does not match the required version " +
      `(name="${requirement.name}", version="${requirement.version}")`;
    throw new LoadError("MissingPlugin", message, offset);
  }
  return requirement;
}

function readModule(reader: ByteReader, taken: Set<string>, host: LoaderHost | undefined): ModuleRecord {
  const offset = reader.offset;
  const name = readString(reader);
  const count = reader.u16();
  if (taken.has(name) || host?.hasModule(name)) throw moduleNameTaken(name, offset);
  taken.add(name);
  const functionNames = new Set<string>();
  return { name, functions: readTable(count, () => readFunction(reader, name, functionNames)) };
}

function readFunction(reader: ByteReader, module: string, taken: Set<string>): FunctionRecord {
  const offset = reader.offset;
  const record = { name: readString(reader), entry: reader.u32(), parameters: reader.u8(), captures: reader.u8() };
  if (taken.has(record.name)) {
    const message = `The name "${record.name}" is already used by another function in module "${module}"`;
    throw new LoadError("FunctionNameAlreadyUsed", message, offset);
  }
  taken.add(record.name);
  checkArity(record, offset);
  return record;
}

function readResource(reader: ByteReader, taken: Set<string>): ResourceRecord {
  const offset = reader.offset;
  const id = readString(reader);
  if (taken.has(id)) {
    throw new LoadError("ResourceIdAlreadyUsed", `The id "${id}" is already used by another resource`, offset);
  }
  taken.add(id);
  const size = reader.u32();
  if (size > MAX_RESOURCE_BYTES) {
    throw new LoadError("ReachedResourceSizeLimit", "Resource size is limited to 67108864 bytes", reader.offset - 4);
  }
  return { id, data: reader.bytes(size) };
}
