/** The draws that are thrown away after seeding: enough for seeds that differ in one bit to give unrelated numbers. */
const WARM_UP_ROUNDS = 20;

/** The sfc32 generator. It uses only 32-bit integers, so a seed gives the same numbers everywhere. */
export class Random {
  readonly state = new Int32Array(4);

  constructor(seed: number) {
    this.seed(seed);
  }

  seed(seed: number): void {
    const bits = new DataView(new ArrayBuffer(8));
    bits.setFloat64(0, seed + 0);
    this.state.set([0, bits.getInt32(0), bits.getInt32(4), 1]);
    for (let i = 0; i < WARM_UP_ROUNDS; i++) this.word();
  }

  /** A number from 0 up to, but not including, 1, in steps of 2^-53. */
  fraction(): number {
    return ((this.word() >>> 11) * 2 ** 32 + this.word()) / 2 ** 53;
  }

  /** A whole number below `count`, which is at most 2^53. Draws that would favour the low ones are thrown away. */
  below(count: number): number {
    const range = count <= 2 ** 32 ? 2 ** 32 : 2 ** 53;
    const share = Math.floor(range / count);
    for (;;) {
      const result = Math.floor((range === 2 ** 32 ? this.word() : this.fraction() * range) / share);
      if (result < count) return result;
    }
  }

  private word(): number {
    const { state } = this;
    const b = state[1]!;
    const c = state[2]!;
    const result = (state[0]! + b + state[3]!) | 0;
    state[0] = b ^ (b >>> 9);
    state[1] = c + (c << 3);
    state[2] = ((c << 21) | (c >>> 11)) + result;
    state[3]!++;
    return result >>> 0;
  }
}
