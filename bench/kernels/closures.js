const scale = (k) => (x) => (x * k + 1) % 10007;
const compose = (f, g) => (x) => g(f(x));

function run() {
  let total = 0;
  for (let i = 0; i < 1200000; i++) {
    const h = compose(scale(i % 13), scale(7));
    for (let j = 0; j < 6; j++) total = h(total + j);
  }
  return total;
}

if (run() !== 2398) throw new Error("wrong result");
