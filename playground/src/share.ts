/** A draft as a URL fragment, which browsers send to no server. docs/playground.md gives the format. */
import { type Draft, parseDraft } from "./draft.js";
import { MAX_SOURCE_BYTES } from "./limits.js";
import { byteSize } from "./text.js";

/** Version 1 had no language. A page of that version refuses later links, and so never takes them for CASM. */
const VERSION = 2;
/** The data ends at the first character that is not base64url, since prose puts a full stop or a bracket after a link. */
const FRAGMENT = /^#v(\d+)=([\w-]*)/;
/** Firefox takes URLs of up to a mebibyte. */
const LONGEST_FRAGMENT = 1_000_000;

const TOO_NEW = "This link was made by a newer version of the playground.";

export function isShareFragment(fragment: string): boolean {
  return FRAGMENT.test(fragment);
}

export async function toFragment(draft: Draft): Promise<string> {
  const json = new Blob([JSON.stringify(draft)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  if (json.size > MAX_SOURCE_BYTES || (packed.byteLength * 4) / 3 > LONGEST_FRAGMENT) {
    throw new Error("This program is too long for a link. Download it instead.");
  }
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  return `#v${VERSION}=${base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "")}`;
}

export async function fromFragment(fragment: string): Promise<Draft> {
  const [, version, data = ""] = FRAGMENT.exec(fragment) ?? [];
  if (Number(version) > VERSION) throw new Error(TOO_NEW);
  let size = 0;
  const limit = new TransformStream<Uint8Array, Uint8Array>({
    transform(piece, stream): void {
      size += piece.length;
      if (size > MAX_SOURCE_BYTES) stream.error();
      else stream.enqueue(piece);
    },
  });
  const draft = parseDraft(await unpack(data, limit).catch(() => ""));
  if (draft === "unknown language") throw new Error(TOO_NEW);
  if (draft !== "damaged") return draft;
  if (size > MAX_SOURCE_BYTES) throw new Error(`The program in this link is over ${byteSize(MAX_SOURCE_BYTES)}.`);
  throw new Error("This link is damaged. It may have been cut short when it was copied.");
}

async function unpack(base64: string, limit: TransformStream<Uint8Array, Uint8Array>): Promise<string> {
  const binary = atob(base64.replaceAll("-", "+").replaceAll("_", "/"));
  const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
  return new Response(packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(limit)).text();
}
