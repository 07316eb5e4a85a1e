/** Adds to an executable the parts of the library that its code needs. */
import type { ProgramBuilder } from "../../candle/build/builder.js";
import { VOID } from "../../candle/build/code-builder.js";
import { type FunctionInfo, LIBRARY_INIT, LIBRARY_MODULE, libraryGlobal } from "../abi.js";
import { linkGivenClasses } from "./given-classes.js";
import { CODE, INDEX } from "./library.generated.js";
import type { Fragment, LibraryIndex, Needs, Piece } from "./library-format.js";

/** The library's function that names all that every script needs. It is never called. */
const ROOT = "alwaysLinked";

let index: LibraryIndex | undefined;

export function libraryIndex(): LibraryIndex {
  index ??= JSON.parse(INDEX) as LibraryIndex;
  return index;
}

function bytesOf({ from, to }: Piece): Uint8Array {
  const text = atob(CODE.slice(from, to));
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Adds to `needs` all that follows from them, and gives the fragments that are linked. */
function close(needs: Needs): Fragment[] {
  const { functions, fragments, owners } = libraryIndex();
  const linked = new Set<Piece>();
  const declarations = new Set<string>();
  const link = (piece: Piece): void => {
    if (linked.has(piece)) return;
    linked.add(piece);
    for (const name of piece.functions ?? []) needs.functions.add(name);
    for (const name of piece.globals ?? []) needs.globals.add(name);
    for (const name of piece.names ?? []) needs.names.add(name);
  };
  link(functions[ROOT]!);
  for (let before = 0; before < linked.size; ) {
    before = linked.size;
    for (const name of needs.functions) link(functions[name]!);
    for (const name of needs.globals) declarations.add(owners[name]!);
    for (const fragment of fragments) {
      if (declarations.has(fragment.owner) && (fragment.key === undefined || needs.names.has(fragment.key)))
        link(fragment);
    }
  }
  return fragments.filter((fragment) => linked.has(fragment));
}

/** Gives what the manifest says of the library's functions. */
export function linkLibrary(builder: ProgramBuilder, needs: Needs): FunctionInfo[] {
  linkGivenClasses(needs);
  const fragments = close(needs);
  const module = builder.module(LIBRARY_MODULE);
  const init = module.function(LIBRARY_INIT);
  const first = init.label();
  const done = libraryGlobal(LIBRARY_INIT);
  const isFirst = init.register();
  init.loadGlobal(isFirst, done).eq(isFirst, isFirst, VOID).jmpIf(first, isFirst).ret();
  init.place(first).storeGlobal(isFirst, done);
  for (const fragment of fragments) init.raw(bytesOf(fragment));
  const infos: FunctionInfo[] = [["method", 0, ""]];
  for (const name of needs.functions) {
    const fn = libraryIndex().functions[name]!;
    module.function(name, { parameters: fn.parameters, captures: fn.captures }).raw(bytesOf(fn));
    infos.push(fn.info);
  }
  return infos;
}
