/** RegExp. */
import { requireObject } from "../core/object.js";
import { prototypeFor } from "./coercion.js";
import { patternFor } from "./matching.js";

function hasFlag(regExp, flag) {
  if (regExp === RegExp.prototype) return undefined;
  return js.stringIndexOf(js.patternFlags(js.patternOf(regExp)), flag, 0) >= 0;
}

/** The compiler calls this the first time that a literal is evaluated, and `regExpLiteral` each time. */
export function literalPattern(source, flags) {
  return js.newPattern(source, flags);
}

export function regExpLiteral(pattern) {
  return js.newRegExp(pattern, RegExp.prototype);
}

export class RegExp {
  constructor(source, flags) {
    const isCopy = js.isRegExp(source);
    if (new.target === undefined && isCopy && flags === undefined && source.constructor === RegExp) return source;
    const prototype = prototypeFor(new.target ?? RegExp, RegExp);
    if (isCopy && flags === undefined) return js.newRegExp(js.patternOf(source), prototype);
    const text = isCopy ? js.patternSource(js.patternOf(source), false) : source === undefined ? "" : `${source}`;
    return js.newRegExp(patternFor(text, flags === undefined ? "" : `${flags}`), prototype);
  }

  exec(text) {
    js.patternOf(this);
    return js.regExpExec(this, `${text}`);
  }

  test(text) {
    return js.regExpTest(js.ordinaryRegExp(this), `${text}`);
  }

  get source() {
    return this === RegExp.prototype ? "(?:)" : js.patternSource(js.patternOf(this), true);
  }

  get flags() {
    return this === RegExp.prototype ? "" : js.patternFlags(js.patternOf(js.ordinaryRegExp(this)));
  }

  get global() {
    return hasFlag(this, "g");
  }

  get ignoreCase() {
    return hasFlag(this, "i");
  }

  get multiline() {
    return hasFlag(this, "m");
  }

  get dotAll() {
    return hasFlag(this, "s");
  }

  get unicode() {
    return hasFlag(this, "u");
  }

  get sticky() {
    return hasFlag(this, "y");
  }

  get hasIndices() {
    return hasFlag(this, "d");
  }

  get unicodeSets() {
    return hasFlag(this, "v");
  }

  toString() {
    return `/${requireObject(this, "RegExp.prototype.toString").source}/${this.flags}`;
  }

  "\ufdd0\ufdd1#tag"() {
    return js.isRegExp(this) ? "RegExp" : undefined;
  }
}
