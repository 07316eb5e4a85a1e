const fib = (n) => (n < 2 ? n : fib(n - 1) + fib(n - 2));
const run = () => fib(37);

if (run() !== 24157817) throw new Error("wrong result");
