/** What surrounds a VM's state in a snapshot: the format, the executable that it belongs to, and a checksum. */
import { sha256 } from "@noble/hashes/sha2.js";
import { encodeUtf8 } from "../../bytes/text.js";
import type { Program } from "../vm/program.js";
import { FORMAT, SnapshotReader, SnapshotWriter, sameBytes } from "./encoding.js";
import { SnapshotError } from "./errors.js";

const MAGIC = "WICKSNAP";
const DIGEST_BYTES = 32;

const digests = new WeakMap<Program, Uint8Array>();

function digestOf(program: Program): Uint8Array {
  if (!digests.has(program)) digests.set(program, sha256(program.bytes));
  return digests.get(program)!;
}

export function seal(program: Program, writeState: (writer: SnapshotWriter) => void): Uint8Array {
  const writer = new SnapshotWriter();
  writer.bytes(encodeUtf8(MAGIC));
  writer.u16(FORMAT);
  writer.bytes(digestOf(program));
  writeState(writer);
  writer.bytes(sha256(writer.written()));
  return writer.finish();
}

/** Checks that a snapshot is whole and belongs to `program`. Gives a reader of the state. */
export function unseal(program: Program, bytes: Uint8Array): SnapshotReader {
  if (!sameBytes(bytes.subarray(0, MAGIC.length), encodeUtf8(MAGIC))) {
    throw new SnapshotError("NotASnapshot", `This is not a snapshot: it does not start with ${MAGIC}`);
  }
  const reader = new SnapshotReader(bytes.subarray(0, -DIGEST_BYTES));
  reader.bytes(MAGIC.length);
  reader.format = reader.u16();
  if (reader.format < 1 || reader.format > FORMAT) {
    const message = `The snapshot has format ${reader.format}, and this Wick reads 1 to ${FORMAT}`;
    throw new SnapshotError("UnsupportedVersion", message);
  }
  if (!sameBytes(bytes.subarray(-DIGEST_BYTES), sha256(reader.data))) {
    throw new SnapshotError("Damaged", "The snapshot is damaged or cut short: its checksum does not match");
  }
  if (!sameBytes(reader.bytes(DIGEST_BYTES), digestOf(program))) {
    throw new SnapshotError("ExecutableMismatch", "The snapshot was saved from a different executable");
  }
  return reader;
}
