export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return (sorted[Math.floor(middle)]! + sorted[Math.ceil(middle)]!) / 2;
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** Takes one measurement. */
export type Sampler = () => number | Promise<number>;

/** The median of each sampler. They take turns, so that they share the machine's noise. */
export async function medians<const T extends readonly Sampler[]>(
  samplers: T,
  rounds: number,
): Promise<{ [I in keyof T]: number }> {
  const samples = samplers.map((): number[] => []);
  for (let round = 0; round < rounds; round++) {
    for (const [index, sampler] of samplers.entries()) samples[index]!.push(await sampler());
  }
  return samples.map(median) as { [I in keyof T]: number };
}

/** Repeats an operation `count` times. */
export type Batch = (count: number) => unknown;

/** A sampler of the milliseconds for one operation. Finding a batch long enough to time also warms the code up. */
export async function perOperation(batch: Batch): Promise<Sampler> {
  const time = async (count: number): Promise<number> => {
    const start = performance.now();
    await batch(count);
    return performance.now() - start;
  };
  await batch(1);
  let count = 1;
  while ((await time(count)) < 40) count *= 2;
  return async () => (await time(count)) / count;
}
