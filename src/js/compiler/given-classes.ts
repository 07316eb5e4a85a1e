/**
 * A script can be given a Map, a Date or a typed array without ever naming its class. So it links each class whose
 * members it names. An instance of a class that is still not linked gets a stand-in prototype: see `host/stand-ins.ts`.
 */
import { libraryGlobal } from "../abi.js";
import type { Needs } from "./library-format.js";

const TYPED_ARRAYS = "Int8 Uint8 Uint8Clamped Int16 Uint16 Int32 Uint32 Float32 Float64".split(" ");

/** Names that typed arrays share with Array are left out, or nearly every script would pay to make nine classes. */
const MEMBERS: readonly (readonly [members: RegExp, classes: readonly string[]])[] = [
  [/^(get|set)$/, ["Map"]],
  [/^add$/, ["Set"]],
  [/^(has|size|delete|clear|keys|values|entries|forEach|Array\.from|Object\.fromEntries)$/, ["Map", "Set"]],
  [/^[gs]et(UTC)?(FullYear|Month|Date|Day|Hours|Minutes|(Millis|S)econds|Time|TimezoneOffset)$/, ["Date"]],
  [/^(to(ISO|UTC|(Locale)?(Date|Time))String|toJSON|JSON\.stringify)$/, ["Date"]],
  [
    /^(subarray|buffer|byteLength|byteOffset|BYTES_PER_ELEMENT)$/,
    ["ArrayBuffer", ...TYPED_ARRAYS.map((kind) => `${kind}Array`)],
  ],
];

/** `needs` must not yet have those of the library, whose own texts say nothing of what the script is given. */
export function linkGivenClasses(needs: Needs): void {
  for (const name of [...needs.names, ...needs.functions]) {
    const [, classes = []] = MEMBERS.find(([members]) => members.test(name)) ?? [];
    for (const linked of classes) needs.globals.add(libraryGlobal(linked));
  }
}
