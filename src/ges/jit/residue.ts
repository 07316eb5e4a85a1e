/**
 * Hashes and hand-made random numbers have the form `(a * b + c) mod m`, where the product needs a slow `bigint`.
 * If nothing else reads the product, its remainder by `m` can stand in for it, and that fits a double.
 */
import { type Action, Form } from "../interpreter/routine.js";
import { isNatural, naturalRemainder } from "../runtime/numbers.js";

/** A register that already holds the value when the product is made, or an action that loads it later. */
export type Source = number | Action;

export interface Residue {
  readonly addend: Source | undefined;
  readonly modulus: Source;
}

/** The most actions from a product to its `mod`: two constants, the sum, and the `mod` itself. */
const REACH = 4;

/** `undefined` unless the result of `product` goes only into a `mod`, directly or through one sum. */
export function findResidue(
  product: Action,
  actionAt: (address: number) => Action | undefined,
  isLive: (address: number, register: number) => boolean,
): Residue | undefined {
  const loads = new Map<number, Action>();
  let carrier = product.target;
  let addend: Source | undefined;
  for (let address = product.address + 1; address <= product.address + REACH; address++) {
    const action = actionAt(address);
    if (action?.form === Form.Constant && action.target !== carrier) {
      loads.set(action.target, action);
      continue;
    }
    const isSum = action?.shortcut === "Add" && addend === undefined;
    if (!action || !(isSum || action.shortcut === "Modulo")) return undefined;
    const [left, right] = action.operands as [number, number];
    const other = left === carrier ? right : isSum && right === carrier ? left : carrier;
    if (other === carrier || (action.target !== carrier && isLive(address + 1, carrier))) return undefined;
    const source = loads.get(other) ?? other;
    if (!isSum) return { addend, modulus: source };
    addend = source;
    carrier = action.target;
  }
  return undefined;
}

/** With factors below the modulus, each split at `SPLIT`, no step of `productResidue` passes 2^50. */
const MAX_MODULUS = 2 ** 32;
const SPLIT = 2 ** 16;
/** Safely below 2^63, beyond which the language rounds. */
const MAX_EXACT = 9.2e18;

/** `a * b mod modulus`, or -1 unless all are natural numbers and `a * b + addend` is exact in the language. */
export function productResidue(a: unknown, b: unknown, addend: unknown, modulus: unknown): number {
  if (!isNatural(a) || !isNatural(b) || !isNatural(addend) || !isNatural(modulus)) return -1;
  if (modulus === 0 || modulus > MAX_MODULUS || a * b + addend > MAX_EXACT) return -1;
  const x = a < modulus ? a : naturalRemainder(a, modulus);
  const y = b < modulus ? b : naturalRemainder(b, modulus);
  const high = Math.floor(y / SPLIT);
  return naturalRemainder(naturalRemainder(x * high, modulus) * SPLIT + x * (y - high * SPLIT), modulus);
}
