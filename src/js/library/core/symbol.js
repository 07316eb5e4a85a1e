/** Symbols. `runtime/symbols.ts` describes their keys. */
import { CONFIGURABLE } from "./attributes.js";

function thisSymbol(value) {
  if (typeof value !== "symbol") js.raise("TypeError", `${js.describe(value)} is not a symbol`);
  return value;
}

/** Gives a built-in's prototype or namespace the name that `Object.prototype.toString` shows. */
export function setTag(object, tag) {
  js.defineOwn(object, "\ufdd0\ufdd1@toStringTag", tag, CONFIGURABLE);
}

export class Symbol {
  static asyncIterator = js.symbolFor("@asyncIterator");
  static hasInstance = js.symbolFor("@hasInstance");
  static iterator = js.symbolFor("@iterator");
  static toPrimitive = js.symbolFor("@toPrimitive");
  static toStringTag = js.symbolFor("@toStringTag");

  constructor(description) {
    if (new.target) js.raise("TypeError", "Symbol is not a constructor");
    return js.newSymbol(description === undefined ? undefined : `${description}`);
  }

  static for(key) {
    return js.symbolFor(`=${key}`);
  }

  static keyFor(symbol) {
    return js.symbolKey(thisSymbol(symbol))[0] === "=" ? js.symbolDescription(symbol) : undefined;
  }

  get description() {
    return js.symbolDescription(thisSymbol(this));
  }

  toString() {
    return `Symbol(${js.symbolDescription(thisSymbol(this)) ?? ""})`;
  }

  valueOf() {
    return thisSymbol(this);
  }

  [Symbol.toPrimitive]() {
    return thisSymbol(this);
  }
}
setTag(Symbol.prototype, "Symbol");
