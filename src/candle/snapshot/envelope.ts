/** What surrounds a VM's state in a snapshot: the version, the program and plugins that it belongs to, a checksum. */
import { sha256 } from "@noble/hashes/sha2.js";
import { encodeUtf8 } from "../../bytes/text.js";
import type { NativeModule } from "../runtime/host/plugin-set.js";
import type { Program } from "../vm/program.js";
import type { Vm } from "../vm/vm.js";
import { SnapshotReader, SnapshotWriter } from "./encoding.js";
import { SnapshotError } from "./errors.js";

const MAGIC = "WICKSNAP";
const VERSION = 1;
const DIGEST_BYTES = 32;
const MODULE_DIGEST_BYTES = 8;

const digests = new WeakMap<Program, Uint8Array>();

function digestOf(program: Program): Uint8Array {
  if (!digests.has(program)) digests.set(program, sha256(program.bytes));
  return digests.get(program)!;
}

/** Of a module's first `count` functions, so that a plugin may add more at the end. */
function moduleDigest({ functions }: NativeModule, count: number): Uint8Array {
  const signatures = functions.slice(0, count).map(({ name, kinds }) => `${name}/${kinds.length}\n`);
  return sha256(encodeUtf8(signatures.join(""))).subarray(0, MODULE_DIGEST_BYTES);
}

function same(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}

export function seal({ program, plugins }: Vm, writeState: (writer: SnapshotWriter) => void): Uint8Array {
  const writer = new SnapshotWriter();
  writer.bytes(encodeUtf8(MAGIC));
  writer.u16(VERSION);
  writer.bytes(digestOf(program));
  writer.uint(plugins.plugins.length);
  for (const { name, version } of plugins.plugins) {
    writer.text(name);
    writer.text(version);
  }
  writer.uint(plugins.modules.length);
  for (const module of plugins.modules) {
    writer.text(module.name);
    writer.uint(module.functions.length);
    writer.bytes(moduleDigest(module, module.functions.length));
  }
  writeState(writer);
  writer.bytes(sha256(writer.written()));
  return writer.finish();
}

/** Checks that a snapshot is whole and belongs to `vm`. Gives a reader of the state. */
export function unseal(vm: Vm, bytes: Uint8Array): SnapshotReader {
  if (!same(bytes.subarray(0, MAGIC.length), encodeUtf8(MAGIC))) {
    throw new SnapshotError("NotASnapshot", `This is not a snapshot: it does not start with ${MAGIC}`);
  }
  const reader = new SnapshotReader(bytes.subarray(0, -DIGEST_BYTES));
  reader.bytes(MAGIC.length);
  const version = reader.u16();
  if (version !== VERSION) {
    throw new SnapshotError("UnsupportedVersion", `The snapshot has format ${version}, and this Wick reads ${VERSION}`);
  }
  if (!same(bytes.subarray(-DIGEST_BYTES), sha256(reader.data))) {
    throw new SnapshotError("Damaged", "The snapshot is damaged or cut short: its checksum does not match");
  }
  if (!same(reader.bytes(DIGEST_BYTES), digestOf(vm.program))) {
    throw new SnapshotError("ExecutableMismatch", "The snapshot was saved from a different executable");
  }
  checkPlugins(vm, reader);
  return reader;
}

function checkPlugins({ plugins: { plugins, modules } }: Vm, reader: SnapshotReader): void {
  const saved = Array.from({ length: reader.count(2 ** 16) }, () => `${reader.text()} ${reader.text()}`.slice(0, 200));
  const given = plugins.map(({ name, version }) => `${name} ${version}`.slice(0, 200));
  if (saved.length !== given.length || saved.some((plugin, i) => plugin !== given[i])) {
    const lists = `[${saved.slice(0, 100).join(", ")}], in that order, but the VM has [${given.join(", ")}]`;
    throw new SnapshotError("PluginMismatch", `The snapshot needs the plugins ${lists}`);
  }
  const moduleCount = reader.count();
  for (let id = 0; id < moduleCount; id++) {
    const name = reader.text();
    const count = reader.uint();
    const digest = reader.bytes(MODULE_DIGEST_BYTES);
    const module = modules[id];
    if (module?.name === name && same(digest, moduleDigest(module, count))) continue;
    const change = "has moved, or its functions have changed, since the snapshot was saved";
    throw new SnapshotError("PluginMismatch", `The plugin module "${name}" ${change}`);
  }
}
