import { A_SHIFT, B_SHIFT, COST_SHIFT, THEN_BRANCH } from "./steps.js";

/** The two words of a step's code, and then its address. */
const WORDS = 3;

/** Large enough for most functions, so that decoding one allocates only its result. */
const SCRATCH = new Int32Array(WORDS * 1024);

/** The steps of a routine while it is being decoded. Only one can be in use at a time. */
export class StepList {
  count = 0;
  private words = SCRATCH;

  /** Gives the step's index. Its position in the code is twice that. */
  add(address: number, step: number, a: number, b: number, c: number, cost: number): number {
    const at = this.count * WORDS;
    if (at === this.words.length) {
      const grown = new Int32Array(at * 2);
      grown.set(this.words);
      this.words = grown;
    }
    this.words[at] = step | (a << A_SHIFT) | (b << B_SHIFT) | (cost << COST_SHIFT);
    this.words[at + 1] = c;
    this.words[at + 2] = address;
    return this.count++;
  }

  setTarget(index: number, position: number): void {
    this.words[index * WORDS + 1] = position;
  }

  /** Lets the last step make the branch that is about to be added. */
  branchOnLast(): void {
    this.words[(this.count - 1) * WORDS]! |= THEN_BRANCH;
  }

  addressOf(index: number): number {
    return this.words[index * WORDS + 2]!;
  }

  finish(): { code: Int32Array; addresses: Int32Array } {
    const code = new Int32Array(this.count * 2);
    const addresses = new Int32Array(this.count);
    for (let i = 0; i < this.count; i++) {
      code[i * 2] = this.words[i * WORDS]!;
      code[i * 2 + 1] = this.words[i * WORDS + 1]!;
      addresses[i] = this.addressOf(i);
    }
    return { code, addresses };
  }
}
