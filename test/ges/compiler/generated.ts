/**
 * Random programs, each written twice. The plain form is as a person would write it. In the hidden form every part
 * passes through a function, so that the compiler can fold, fuse and infer nothing.
 */
import fc from "fast-check";

const PRELUDE = `function id(_ value) be value
record :Box as { a: :Number, b: :List, c: :Number computed by a * 2 }
predicate odd(_ value) be value mod 2 = 1\n`;

const SCALARS = "0 1 2 3 -4 2.5 9007199254740993 3m 2s 50% true false nothing 'a' '' #b".split(" ");
const COLLECTIONS = [
  "[1, 2, 3]",
  "[3, nothing, 1]",
  "[[1, 2], [3]]",
  "[]",
  "[a: 1, b: [2]]",
  ":Dice[2, 2, 5]",
  "(from 1 to 3)",
  "[:Box(a: 1, b: [2])]",
];

/** `E` is an expression, `C` mostly a collection, `L` an expression that also sees `x`, and `M` one that sees `x` and `y`. */
const VALUES =
  `E + E|E - E|E * E|E * E|E / E|E div E|E mod E|-E|E default E|min of E and E and E|E.a|C[E]|[E, E]|[a: E, b: E]
  |E and E|E and E and E|E or E|E or E and E|E xor E|E -> E|not E|E < E|E = E|E is between E and E|E is odd|E in C|E has value
  |E when E otherwise E|E when E and E, E when E or E otherwise E|E as :Number|E as :List|:Box(b: E, a: E)|:Box(a: E).c * E
  |C[:sum]|C[:average]|C[:count]|C[:first]|C[:last]|C[:single]|C[:sum x => L]|C[:average x, y => M]|C[:count x where L]
  |C[:any x where L]|C[:all x, y where M]|C[:min x => L]|C[:max x, y => M]|C[:first x where L]|C[:last x, y where M]
  |C[:single x where L]|C[:fold x be E, y => M]|C[:fold x be E, y => M when M otherwise x]|C[:reduce x, y => M]
  |C[:has [a: E]]|C[:foreach x => L]|random with 3 (C[:choose 2 weighted by x => L])`.split(/\s*\|/);
const LISTS =
  `C[:filter x where L]|C[:filter x, y where M]|C[:select x => L]|C[:select x, y => M]|C[:order by x => L descending]
  |C[:group by x => L]|C[:distinct by x => L]|C[:map x by L => L]|C[:entries]|C[:take first 2]|C[:choose 2 x where L]
  |[:cartesian C, C]|[:zip C, C]|[:union C, C]|[:difference C, E]|[:intersect C, C]|:List[:select x in C where L => L]`.split(
    /\s*\|/,
  );
const STATEMENTS =
  `emit Say(E)|emit Say(E, E)|if E { S } else { S }|if let x be E; L { T }|let x be E; T; T|for x in C { T; T }
  |for x from 1 to 2 { T }|for x, y in C { emit Say(M) }|random with 2 { S }`.split(/\s*\|/);

/** Writes a program. The same numbers give the same program in both forms. */
function write(numbers, hidden) {
  let used = 0;
  let names = 0;
  const pick = (choices) => choices[(numbers[used++] ?? 0) % choices.length];
  const wrap = (text) => `${hidden ? "id" : ""}(${text})`;
  const fill = (template, scope, depth, isPure) => {
    const [x, y] = [`v${names++}`, `v${names++}`];
    return template.replace(/\b[xyECLMST]\b/g, (hole) => {
      if (hole === "x" || hole === "y") return hole === "x" ? x : y;
      const seen = [...scope, ...({ L: [x], T: [x], M: [x, y] }[hole] ?? [])];
      if (hole === "S" || hole === "T")
        return fill(pick(depth > 0 ? STATEMENTS : STATEMENTS.slice(0, 2)), seen, depth - 1, false);
      // Fusing loops rightly changes the order of effects within them, so there are none there.
      return expression(hole === "C", seen, Math.min(depth, 2), isPure || hole === "L" || hole === "M");
    });
  };
  const expression = (isCollection, scope, depth, isPure) => {
    const form = pick(
      depth < 0 ? ["leaf", "name"] : ["leaf", "name", "name", "inner", "inner", "inner", "list", "note"],
    );
    if (form === "name" && scope.length > 0) return wrap(pick(scope));
    if (form === "note" && !isPure) return `(:test.note(${expression(isCollection, scope, depth - 1, isPure)}))`;
    if (form === "leaf" || form === "name" || form === "note") return wrap(pick(isCollection ? COLLECTIONS : SCALARS));
    return wrap(fill(pick(isCollection || form === "list" ? LISTS : VALUES), scope, depth - 1, isPure));
  };
  return `${PRELUDE}on Go {\n${fill("S\nS\nemit Say(E)", [], 3, false)}\n}`;
}

export const programs = fc
  .array(
    fc.nat(9999).map((number) => (number * 7919) % 10_007),
    { minLength: 50, maxLength: 400, size: "max" },
  )
  .map((numbers) => ({ plain: write(numbers, false), hidden: write(numbers, true) }));
