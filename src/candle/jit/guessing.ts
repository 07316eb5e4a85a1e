/** Guesses what a call calls, for code that is compiled before the program has run. */
import type { Image } from "../runtime/image.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { BlockWriter } from "./writer.js";

/** A name that more functions have than this is no guide to which of them is called. */
const MAX_NAMESAKES = 2;
/** How many instructions back from a call to look for the one that gave its callee. */
const LOOK_BACK = 60;

const methodsByImage = new WeakMap<Image, Map<string, FunctionRef[]>>();

/** The program's functions that have a dot in their names, by what follows the last one. */
function methodsOf(image: Image): Map<string, FunctionRef[]> {
  const known = methodsByImage.get(image);
  if (known) return known;
  const methods = new Map<string, FunctionRef[]>();
  for (const { functions } of image.modules.values()) {
    for (const fn of functions.values()) {
      if (fn.native || !fn.name.includes(".")) continue;
      const name = fn.name.slice(fn.name.lastIndexOf(".") + 1);
      if (!methods.has(name)) methods.set(name, []);
      methods.get(name)!.push(fn);
    }
  }
  methodsByImage.set(image, methods);
  return methods;
}

/** A callee in register `f` that came from a call with a literal is taken for a method of that name. */
export function likelyCallees(w: BlockWriter, f: number): readonly FunctionRef[] {
  const { blind, image } = w.unit.context;
  if (!blind) return [];
  const before = w.instructions.slice(Math.max(w.index - LOOK_BACK, 0), w.index);
  const lookup = before.findLastIndex(
    ({ opcode, operands }) => opcode!.operands[0]?.kind === "write" && operands[0] === f,
  );
  const literal = before[lookup - 1];
  if (literal?.opcode?.name !== "NewString" || before[lookup]!.opcode!.name !== "Call") return [];
  const namesakes = methodsOf(image).get(literal.operands[1] as string) ?? [];
  return namesakes.length <= MAX_NAMESAKES ? namesakes : [];
}
