/** Symbols. Each is no more than a hidden property key, so that objects need only one kind of key. */
import { DirectObject, type DirectType } from "../../candle/runtime/host/direct.js";
import { stringSize } from "../../candle/runtime/memory/sizes.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { HIDDEN_KEY } from "../abi.js";
import { unitAt } from "../host-text.js";

export const SYMBOL_TYPE: DirectType = { name: "js.Symbol", create: () => new JsSymbol("") };

/**
 * After `HIDDEN_KEY`, a key is `@name` for a well-known symbol, `=text` for `Symbol.for(text)`, a serial number and
 * perhaps `:description` for any other symbol, and `#...` for a private field. Symbols are equal if their keys are.
 */
export class JsSymbol extends DirectObject {
  constructor(public key: string) {
    super(SYMBOL_TYPE, null);
  }

  get description(): string | undefined {
    const rest = this.key.slice(HIDDEN_KEY.length);
    if (rest[0] === "@") return `Symbol.${rest.slice(1)}`;
    if (rest[0] === "=") return rest.slice(1);
    return rest.includes(":") ? rest.slice(rest.indexOf(":") + 1) : undefined;
  }

  ownSize(): number {
    return stringSize(this.key.length);
  }

  contents(): readonly Value[] {
    return [];
  }

  save(): Value[] {
    return [new StringObject(this.key, this.key.length, false)];
  }

  restore([key]: readonly Value[]): void {
    if (!(key instanceof StringObject && isHiddenKey(key.text))) throw new Error("A symbol has no key");
    this.key = key.text;
  }
}

const HIDDEN_START = HIDDEN_KEY.charCodeAt(0);

export function isHiddenKey(key: string | number): boolean {
  return typeof key === "string" && key !== "" && unitAt(key, 0) === HIDDEN_START && key.startsWith(HIDDEN_KEY);
}

export function isPrivateKey(key: string | number): boolean {
  return isHiddenKey(key) && (key as string)[HIDDEN_KEY.length] === "#";
}
