const seen = [];
outer: for (const row of [1, 2, 3]) {
  for (const column in [0, 0, 0]) {
    if (column === "1") continue outer;
    if (row === 3) break outer;
    seen.push(row + column);
  }
}
console.log(seen.join()); // expect: 10,20

function size(n) {
  let text = "";
  switch (n) {
    case 0:
      text += "none ";
    default:
      text += "some";
      break;
    case "0":
      text += "text";
  }
  return text;
}
console.log([0, 1, "0"].map(size).join()); // expect: none some,some,text

// `finally` runs on every way out, and can replace it.
function leave(how) {
  for (;;) {
    try {
      if (how === "throw") throw undefined;
      if (how === "break") break;
      return "returned";
    } catch (thrown) {
      return `caught ${thrown}`;
    } finally {
      if (how === "replace") return "replaced";
    }
  }
  return "broke";
}
console.log(["throw", "break", "return", "replace"].map(leave).join()); // expect: caught undefined,broke,returned,replaced

class Problem extends RangeError {
  name = "Problem";
}
try {
  throw new Problem("too far", { cause: 7 });
} catch (error) {
  console.log(`${error}`, error instanceof Error, error.cause); // expect: Problem: too far true 7
}
