function check(n) {
  if (n % 4 === 0) throw { message: "rejected" };
  return n;
}

const outer = (n) => check(n) + 1;

function run() {
  let failed = 0;
  for (let i = 0; i < 8000000; i++) {
    try {
      outer(i);
    } catch {
      failed++;
    }
  }
  return failed;
}

if (run() !== 2000000) throw new Error("wrong result");
