// The sage never waits. Fuel alone spreads its work over the frames.
export function behave() {
  const primes = [];
  for (let n = 2; ; n++) {
    if (primes.every((prime) => n % prime !== 0) && primes.push(n) % 25 === 0) {
      console.log(`the sage has found ${primes.length} primes, up to ${n}`);
    }
  }
}
