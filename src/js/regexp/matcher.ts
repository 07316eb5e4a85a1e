/**
 * Finds the matches of one pattern in counted, bounded time. Where backtracking is proved to be cheap, the host's own
 * RegExp does the work; everything else goes to re2js. The choice depends only on the pattern and the text's length.
 */
import { Backtracking } from "./backtracking.js";
import { checkTree, sizeOf } from "./check.js";
import { LinearMatcher } from "./linear.js";
import { ANY, isInTable, searchLength, tableOf } from "./sets.js";
import { LAST_UNIT, type Meter, type Rules, spend } from "./subject.js";
import { contains, type Parsed, parseRegExp, partsOf, type Tree } from "./tree.js";

export interface Match {
  readonly index: number;
  /** The whole match, and then each group. */
  readonly [group: number]: string | undefined;
  readonly 0: string;
  readonly length: number;
}

/** The host gets no larger pattern, as the time that it takes to compile one is not known to be linear. */
const LARGEST_FOR_HOST = 2000;
/** The host may waste this many of its own steps on each character, or else the second number on a whole search. */
const MOST_WASTE_PER_CHARACTER = 256;
const MOST_WASTE_PER_SEARCH = 2 ** 16;
/** The host's steps are machine instructions, and a bound is seldom reached, so this many count as one. */
const HOST_STEPS_PER_STEP = 8;
const HOST_CALL_STEPS = 32;
/** The host keeps a stack that grows with the turns of a loop over a group, so it gets no longer text for one. */
const LONGEST_FOR_GROUP_LOOP = 2 ** 18;

/** What re2js takes for each instruction, in steps and in bytes, and in bytes for each range of a class. */
const INSTRUCTION_STEPS = 2000;
const INSTRUCTION_SIZE = 256;
const WIDE_SET_SIZE = 16_000;

function startsAtStart(tree: Tree): boolean {
  if (tree.type === "choice") return tree.items.every(startsAtStart);
  if (tree.type === "edge") return tree.source === "^";
  const [first] = tree.type === "sequence" || tree.type === "group" ? partsOf(tree) : [];
  return first !== undefined && startsAtStart(first);
}

export class Matcher {
  readonly parsed: Parsed;
  readonly rules: Rules;
  /** As it is written between slashes. */
  readonly escapedSource: string;
  private readonly host: RegExp;
  private readonly backtracking: Backtracking | undefined;
  /** The steps for each character that the host passes, or infinity if there is no bound for every text. */
  private readonly hostRate: number = Number.POSITIVE_INFINITY;
  private readonly longestForHost: number = Number.POSITIVE_INFINITY;
  /** The host's steps for a whole search, by the number of binary digits in the text's length. */
  private readonly searchSteps: number[] = [];
  /** The characters that a match can start with. */
  private readonly firsts: Uint8Array;
  private readonly onlyAtStart: boolean;
  private linear: LinearMatcher | undefined;

  /** Throws the host's SyntaxError, or a `Refusal`. */
  constructor(
    source: string,
    private readonly flags: string,
    private readonly isSticky: boolean,
  ) {
    this.host = new RegExp(source, flags.replace(/[gy]/g, "") + (isSticky ? "y" : "g"));
    this.escapedSource = this.host.source;
    this.parsed = parseRegExp(source, flags);
    const { tree } = this.parsed;
    checkTree(tree);
    const { unicode, multiline, ignoreCase } = this.host;
    this.rules = { isUnicode: unicode, isMultiline: multiline, foldsWords: unicode && ignoreCase };
    this.onlyAtStart = !multiline && startsAtStart(tree);
    this.backtracking = sizeOf(tree) <= LARGEST_FOR_HOST ? new Backtracking(tree, flags) : undefined;
    const bound = this.backtracking?.bound(Number.POSITIVE_INFINITY);
    this.firsts = tableOf(bound?.first ?? ANY);
    const waste = bound ? bound.failing + bound.succeeding : Number.POSITIVE_INFINITY;
    if (waste <= MOST_WASTE_PER_CHARACTER) this.hostRate = 1 + Math.floor(waste / HOST_STEPS_PER_STEP);
    if (contains(tree, (part) => part.type === "repeat" && part.max > 1 && part.body.type !== "set")) {
      this.longestForHost = LONGEST_FOR_GROUP_LOOP;
    }
  }

  /** What compiling the pattern for re2js takes. */
  linearCost(): { steps: number; bytes: number } {
    const { tree, groupCount } = this.parsed;
    const size = sizeOf(tree);
    const cost = { steps: size * INSTRUCTION_STEPS, bytes: size * (INSTRUCTION_SIZE + groupCount * 32) };
    const visit = (part: Tree): void => {
      const length = part.type === "set" ? searchLength(part.source, this.flags) : 0;
      cost.steps += 4 * length;
      if (length > LAST_UNIT) cost.bytes += length > LAST_UNIT + 1 ? WIDE_SET_SIZE : INSTRUCTION_SIZE;
      partsOf(part).forEach(visit);
    };
    visit(tree);
    return cost;
  }

  /** The first match from `from` on. `useLinear` is called first if re2js is needed, and may throw. */
  find(text: string, from: number, meter: Meter, useLinear: () => void): Match | null {
    const isInPair = this.rules.isUnicode && from > 0 && text.codePointAt(from - 1)! > LAST_UNIT;
    let start = isInPair ? from - 1 : from;
    const isAnchored = this.isSticky || this.onlyAtStart;
    if (this.onlyAtStart && start > 0) return null;
    if (isAnchored && start < text.length && !isInTable(this.firsts, text.charCodeAt(start))) return null;
    if (this.hostRate !== Number.POSITIVE_INFINITY && text.length - start <= this.longestForHost) {
      const found = this.findByHost(text, start);
      const end = found !== null ? this.host.lastIndex : isAnchored ? start : text.length;
      spend(meter, HOST_CALL_STEPS + (end - start + 1) * this.hostRate);
      return found;
    }
    const first = start;
    if (!isAnchored) while (start < text.length && !isInTable(this.firsts, text.charCodeAt(start))) start++;
    const waste = this.wasteOfSearch(text.length - start, isAnchored);
    spend(meter, start - first);
    if (waste <= MOST_WASTE_PER_SEARCH) {
      spend(meter, HOST_CALL_STEPS + waste / HOST_STEPS_PER_STEP);
      return this.findByHost(text, start);
    }
    useLinear();
    this.linear ??= new LinearMatcher(this.parsed.tree, this.flags, this.rules, isAnchored);
    const spans: number[] = [];
    if (!this.linear.match(text, start, meter, spans)) return null;
    const groups: (string | undefined)[] = [];
    for (let i = 0; i <= this.parsed.groupCount; i++) {
      groups.push(spans[2 * i] === undefined ? undefined : text.slice(spans[2 * i], spans[2 * i + 1]));
    }
    return Object.assign(groups, { index: spans[0]! }) as unknown as Match;
  }

  private findByHost(text: string, start: number): Match | null {
    this.host.lastIndex = start;
    return this.host.exec(text);
  }

  private wasteOfSearch(length: number, isAnchored: boolean): number {
    if (this.backtracking === undefined || length > MOST_WASTE_PER_SEARCH) return Number.POSITIVE_INFINITY;
    const digits = 32 - Math.clz32(length);
    if (this.searchSteps[digits] === undefined) {
      const most = 2 ** digits;
      const { failing, succeeding } = this.backtracking.bound(most);
      const hasGroupLoop = this.longestForHost === LONGEST_FOR_GROUP_LOOP;
      // Outside a loop over a group, what is wasted on the way to a match is wasted only once.
      this.searchSteps[digits] = failing * (isAnchored ? 1 : most) + succeeding * (hasGroupLoop ? most : 1) + most;
    }
    return this.searchSteps[digits];
  }
}
