/** Generators. `abi.ts` describes their frames, and how they are resumed. */
import { Symbol } from "./symbol.js";

export const NEXT = 0;
export const THROW = 1;
export const RETURN = 2;

class Generator {
  #body;
  #frame;

  constructor(body, frame) {
    this.#body = body;
    this.#frame = frame;
  }

  #resume(how, sent) {
    const frame = this.#frame;
    if (frame[0] < 0) return { value: undefined, done: true };
    const value = js.raw(this.#body, frame, true, how, sent);
    return { value, done: frame[0] < 0 };
  }

  next(value) {
    return this.#resume(NEXT, value);
  }

  return(value) {
    return this.#resume(RETURN, value);
  }

  throw(error) {
    return this.#resume(THROW, error);
  }

  [Symbol.iterator]() {
    return this;
  }
}

export function startGenerator(body, frame) {
  return new Generator(body, frame);
}
