import fc from "fast-check";
import { expect, test } from "vitest";
import { compile } from "../../../src/js/index.js";
import { Backtracking } from "../../../src/js/regexp/backtracking.js";
import { LinearMatcher, loadRegExpEngine } from "../../../src/js/regexp/linear.js";
import { Matcher } from "../../../src/js/regexp/matcher.js";
import { parseRegExp } from "../../../src/js/regexp/tree.js";
import { regExpRefusal } from "../../../src/js/regexp-syntax.js";
import { failureOf, inBoth, printedBy, runs } from "./support.js";

await loadRegExpEngine();

const SETS = [
  "a",
  "a",
  "b",
  "b",
  "c",
  "A",
  ".",
  "\\s",
  "\\w",
  "\\W",
  "[ab]",
  "[^a]",
  "[]",
  "[^]",
  "\\n",
  "😀",
  "\\u212a",
];
const COUNTS = ["*", "+", "?", "{2}", "{0,2}", "{1,}", "*?", "+?", "??", "{1,2}?"];
const { pattern } = fc.letrec((tie) => ({
  pattern: fc.array(tie("sequence"), { minLength: 1, maxLength: 2 }).map((choices) => choices.join("|")),
  sequence: fc.array(tie("term"), { maxLength: 3 }).map((terms) => terms.join("")),
  term: fc.oneof(
    { maxDepth: 3, depthIdentifier: "groups" },
    fc.constantFrom(...SETS, "^", "$", "\\b", "\\B"),
    fc.tuple(fc.constantFrom(...SETS), fc.constantFrom(...COUNTS)).map((parts) => parts.join("")),
    fc
      .tuple(fc.constantFrom("(", "(?:"), tie("pattern"), fc.constantFrom("", "", ...COUNTS))
      .map(([opening, body, count]) => `${opening}${body})${count}`),
    fc.tuple(fc.constantFrom("(?=", "(?!", "(?<=", "(?<!"), tie("pattern")).map(([kind, body]) => `${kind}${body})`),
  ),
}));
const regExps = fc
  .tuple(
    pattern,
    fc.subarray([..."gimsuy"]).map((flags) => flags.join("")),
  )
  .filter(([source, flags]) => regExpRefusal(source, flags) === undefined);
const texts = fc.string({ unit: fc.constantFrom(..."aaabbcAk \n\r😀"), maxLength: 9 });

/** Node tries an empty match between the halves of a pair even with the flag u, against the standard. */
const splitsPair = (match, flags) => flags.includes("u") && match?.input.codePointAt(match.index - 1) > 0xffff;

test("re2js gives Node's match and groups for any pattern that is not refused", { timeout: 300_000 }, () => {
  const property = fc.property(regExps, fc.array(texts, { minLength: 8 }), ([source, flags], samples) => {
    const isSticky = flags.includes("y");
    const { parsed, rules } = new Matcher(source, flags, isSticky);
    const linear = new LinearMatcher(parsed.tree, flags, rules, isSticky);
    for (const text of samples) {
      const spans = [];
      const expected = new RegExp(source, `${flags}d`).exec(text);
      if (splitsPair(expected, flags)) continue;
      expect(linear.match(text, 0, { steps: 0 }, spans)).toBe(expected !== null);
      const found = expected?.map((_, i) => (spans[2 * i] === undefined ? undefined : spans.slice(2 * i, 2 * i + 2)));
      expect(found).toEqual(expected ? [...expected.indices] : undefined);
    }
  });
  fc.assert(property, runs(400));
});

/** Counts the characters and edges that a plain backtracking matcher tests from the start of a text. */
function backtrack(tree, flags, text) {
  let tests = 0;
  const holds = (source, at) => ++tests && Object.assign(new RegExp(source, `${flags}y`), { lastIndex: at }).test(text);
  const turns = (loop, done, at, next) => {
    const again = (end) => (end > at || done < loop.min) && turns(loop, done + 1, end, next);
    const more = () => done < loop.max && match(loop.body, at, again);
    return done < loop.min ? more() : loop.isLazy ? next(at) || more() : more() || next(at);
  };
  const match = (part, at, next) => {
    if ("source" in part) return holds(part.source, at) && next(at + Number(part.type === "set"));
    if (part.type === "choice") return part.items.some((item) => match(item, at, next));
    if (part.type === "sequence") return part.items.reduceRight((rest, item) => (i) => match(item, i, rest), next)(at);
    if (part.type === "look") return match(part.body, at, () => true) !== part.isNegated && next(at);
    return part.type === "group" ? match(part.body, at, next) : turns(part, 0, at, next);
  };
  let taken = -1;
  match(tree, 0, (end) => {
    taken = end;
    return true;
  });
  return { tests, taken };
}

test("backtracking stays within the bound that lets the host run a pattern", { timeout: 300_000 }, () => {
  const forwards = pattern.filter((source) => !source.includes("(?<"));
  const repetitive = fc.array(fc.tuple(fc.constantFrom("a", "b", "ab", " "), fc.nat(12)), { maxLength: 3 });
  const property = fc.property(forwards, fc.array(repetitive, { minLength: 5 }), (source, samples) => {
    const { tree } = parseRegExp(source, "");
    for (const text of samples.map((parts) => parts.map(([piece, count]) => piece.repeat(count)).join(""))) {
      const { failing, succeeding } = new Backtracking(tree, "").bound(() => text.length);
      if (failing + succeeding > 20_000) continue;
      const { tests, taken } = backtrack(tree, "", text);
      // The bound counts a turn of a loop and the test that ends it as one step.
      expect(tests).toBeLessThanOrEqual(2 * (taken < 0 ? failing : (1 + succeeding) * (taken + 1)));
    }
  });
  fc.assert(property, runs(300));
});

test("the methods that take a RegExp give Node's results", { timeout: 300_000 }, async () => {
  const { wick, node } = await inBoth(`(source, flags, text, start) => {
    const regExp = new RegExp(source, flags);
    const uses = [
      () => regExp.exec(text), () => regExp.test(text), () => text.match(regExp), () => text.search(regExp),
      () => text.split(regExp, 7), () => text.replace(regExp, "[$&$1$'$02$]"),
      () => text.replace(regExp, (...values) => values.join()),
      () => regExp.global && [...text.matchAll(regExp)].map((match) => [match.index, ...match]),
    ];
    return JSON.stringify(uses.map((use) => {
      regExp.lastIndex = start;
      const result = use();
      return [result, result?.index, regExp.lastIndex];
    }));
  }`);
  const property = fc.property(regExps, texts, fc.nat(4), ([source, flags], given, start) => {
    const text = flags.includes("u") && /\\B|!/.test(source) ? given.replaceAll("😀", "é") : given;
    expect(wick(source, flags, text, start)).toBe(node(source, flags, text, start));
  });
  fc.assert(property, runs(400));
});

test("a class holds Node's characters, whatever the flags", { timeout: 60_000 }, () => {
  const classes = [
    "k",
    "\\W",
    "\\S",
    ".",
    "[^a-z]",
    "[à-\\uffff]",
    "\\p{Lu}",
    "[^😀]",
    "\\cJ",
    "\\0",
    "[\\b]",
    "ß",
    "𐐀",
  ];
  const characters = [..."kKKſsS\n\b\0 \u2028àÀẞß😀𐐀𐐨p", "\ud83d", "\ude00"];
  for (const [source, flags] of classes.flatMap((set) => ["", "i", "u", "iu", "s"].map((flag) => [`^${set}$`, flag]))) {
    const { parsed, rules } = new Matcher(source, flags, false);
    const linear = new LinearMatcher(parsed.tree, flags, rules, false);
    const held = characters.filter((character) => linear.match(character, 0, { steps: 0 }));
    expect(held, `/${source}/${flags}`).toEqual(
      characters.filter((character) => new RegExp(source, flags).test(character)),
    );
  }
});

test("a long text gives Node's matches", { timeout: 60_000 }, async () => {
  const { wick, node } = await inBoth(`(source) =>
    JSON.stringify([..."ab=12, ü😀 'x y'\\r\\n".repeat(4000).matchAll(new RegExp(source, "gmu"))].slice(-3))`);
  for (const source of [
    "(\\w+)=(\\d+)",
    "'([^']*)'$",
    "(?<=\\p{L}+)\\P{L}(?!.*,)",
    "(?:(a)|b)+=",
    "\\s+",
    "[^x]{3,1200}?y|[^]{2500}",
  ]) {
    expect(wick(source)).toBe(node(source));
  }
});

test.each(["/(a+)+b/", "/a*a*a*a*b/", "/(?:a|aa)+b/", "/a+b/", "/^(?:a{1,9}){1,9}b/"])(
  "the fuel for %s grows no faster than the text",
  { timeout: 60_000 },
  async (literal) => {
    const fuelFor = async (length) => (await printedBy(await compile(`${literal}.test("a".repeat(${length}))`))).fuel;
    expect(await fuelFor(100_000)).toBeLessThan(11 * (await fuelFor(10_000)));
  },
);

test("a loop of matches over a long text costs the same across snapshots", { timeout: 60_000 }, async () => {
  const built = await compile('console.log([..."key=value ".repeat(2000).matchAll(/(\\w+)=/g)].length);');
  const whole = await printedBy(built);
  expect(whole.lines).toEqual(["2000"]);
  expect(await printedBy(built, { saveEvery: Math.ceil(whole.fuel / 9) })).toEqual(whole);
});

test("what is read beyond each match is paid for", { timeout: 60_000 }, async () => {
  const error = await failureOf('"a".repeat(2000).replace(/a.*b|a/g, ""); console.log(1);', { fuel: 1_000_000 });
  expect(error.type).toBe("FuelExhausted");
});

test.each([
  ["(a)\\1", "", "A backreference"],
  ["(?<x>a)\\k<x>", "", "A backreference"],
  ["a", "d", "The flag d"],
  ["(a*)*", "", "Repeating a group that can match nothing"],
  ["(ab){1001}", "", "A count of over 1000"],
  [`${"(".repeat(60)}${")".repeat(60)}`, "", "levels of groups"],
])("/%s/%s is refused, as a literal or at run time", async (source, flags, feature) => {
  expect((await failureOf(`/${source}/${flags};`)).diagnostics[0].message).toContain(feature);
  const error = await failureOf(`try { new RegExp(${JSON.stringify(source)}, "${flags}"); } catch {}`);
  expect(error).toMatchObject({ type: "Unsupported", message: expect.stringContaining(feature) });
});
