/**
 * Finds the matches of one pattern in counted, bounded time. Where backtracking is proved to be cheap, the host's own
 * RegExp does the work; everything else goes to re2js. The choice, and so the fuel, is the same on every host.
 */
import { known, unitAt } from "../host-text.js";
import { Backtracking, type Bound } from "./backtracking.js";
import { checkTree, sizeOf } from "./check.js";
import { LinearMatcher } from "./linear.js";
import { ANY, isInTable, longestRunIn, type Mask, searchLength, tableOf } from "./sets.js";
import { LAST_UNIT, type Meter, type Rules, spend } from "./subject.js";
import { contains, type Parsed, parseRegExp, partsOf, type Tree } from "./tree.js";

export interface Match {
  readonly index: number;
  /** The whole match, and then each group. */
  readonly [group: number]: string | undefined;
  readonly 0: string;
  readonly length: number;
}

type Waste = Pick<Bound, "failing" | "succeeding">;

/** A survey's `failing` before the text has been read. */
export const UNKNOWN = -1;

/** What is known about one pattern on one text: the steps that re2js has taken on it, and what backtracking can waste. */
export interface Survey {
  spent: number;
  failing: number;
  succeeding: number;
  /** Reading the text has been paid for. */
  isPaid: boolean;
}

/** The caller's side of a search. */
export interface Session extends Meter {
  readonly survey: Survey;
  /** Called before each use of re2js. It may throw. */
  useLinear(): void;
}

/** The host gets no larger pattern, as the time that it takes to compile one is not known to be linear. */
const LARGEST_FOR_HOST = 2000;
/** The host may waste this many of its own steps on each character, or else the second number on a whole search. */
const MOST_WASTE_PER_CHARACTER = 1024;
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

/** For each character, and each class of them whose runs are measured. */
const SURVEY_STEPS = 2;

function isSmall({ failing, succeeding }: Waste): boolean {
  return failing + succeeding <= MOST_WASTE_PER_CHARACTER;
}

function startsAtStart(tree: Tree): boolean {
  if (tree.type === "choice") return tree.items.every(startsAtStart);
  if (tree.type === "edge") return tree.source === "^";
  const [first] = tree.type === "sequence" || tree.type === "group" ? partsOf(tree) : [];
  return first !== undefined && startsAtStart(first);
}

export class Matcher {
  readonly parsed: Parsed;
  readonly rules: Rules;
  private readonly host: RegExp;
  private readonly backtracking: Backtracking | undefined;
  private readonly wasteOnAnyText: Waste | undefined;
  private readonly hasGroupLoop: boolean;
  /** The host's steps for a whole search, by the number of binary digits in the text's length. */
  private readonly searchSteps: number[] = [];
  /** The characters that a match can start with. */
  private readonly firsts: Uint8Array;
  private readonly onlyAtStart: boolean;
  private readonly isAnchored: boolean;
  private linear: LinearMatcher | undefined;

  /** Throws the host's SyntaxError, or a `Refusal`. */
  constructor(
    source: string,
    private readonly flags: string,
    isSticky: boolean,
  ) {
    this.host = new RegExp(source, flags.replace(/[gy]/g, "") + (isSticky ? "y" : "g"));
    this.parsed = parseRegExp(source, flags);
    const { tree } = this.parsed;
    checkTree(tree);
    const { unicode, multiline, ignoreCase } = this.host;
    this.rules = { isUnicode: unicode, isMultiline: multiline, foldsWords: unicode && ignoreCase };
    this.onlyAtStart = !multiline && startsAtStart(tree);
    this.isAnchored = isSticky || this.onlyAtStart;
    this.backtracking = sizeOf(tree) <= LARGEST_FOR_HOST ? new Backtracking(tree, flags) : undefined;
    const bound = this.backtracking?.bound(() => Number.POSITIVE_INFINITY);
    this.firsts = tableOf(bound?.first ?? ANY);
    this.wasteOnAnyText = bound && isSmall(bound) ? bound : undefined;
    this.hasGroupLoop = contains(tree, (part) => part.type === "repeat" && part.max > 1 && part.body.type !== "set");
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

  /** The first match from `from` on. */
  find(whole: string, from: number, session: Session): Match | null {
    const text = known(whole);
    const isInPair = this.rules.isUnicode && from > 0 && text.codePointAt(from - 1)! > LAST_UNIT;
    const first = isInPair ? from - 1 : from;
    const { isAnchored, firsts } = this;
    if (this.onlyAtStart && first > 0) return null;
    if (isAnchored && first < text.length && !isInTable(firsts, unitAt(text, first))) return null;
    const isTooLong = this.hasGroupLoop && text.length - first > LONGEST_FOR_GROUP_LOOP;
    const waste = isTooLong ? undefined : (this.wasteOnAnyText ?? this.wasteOn(text, session));
    if (waste !== undefined) return this.findWasting(text, first, waste, session);

    let start = first;
    if (!isAnchored) while (start < text.length && !isInTable(firsts, unitAt(text, start))) start++;
    spend(session, start - first);
    const hostSteps = this.wasteOfSearch(text.length - start);
    if (hostSteps <= MOST_WASTE_PER_SEARCH) {
      spend(session, HOST_CALL_STEPS + hostSteps / HOST_STEPS_PER_STEP);
      return this.findByHost(text, start);
    }
    const before = session.steps;
    session.useLinear();
    const found = this.findLinearly(text, start, session);
    session.survey.spent += session.steps - before;
    return found;
  }

  /**
   * A long text seldom has long runs of what a loop takes, and then backtracking is cheap on it too. Finding that out
   * means reading all of it, which is done once re2js has cost as much on the same text.
   */
  private wasteOn(text: string, session: Session): Waste | undefined {
    const { survey } = session;
    if (survey.failing === UNKNOWN && survey.spent > text.length * SURVEY_STEPS && this.backtracking !== undefined) {
      const runs = new Map<Mask, number>([[ANY, text.length]]);
      const { failing, succeeding } = this.backtracking.bound((mask) => {
        if (!runs.has(mask)) {
          if (!survey.isPaid) spend(session, text.length * SURVEY_STEPS);
          runs.set(mask, longestRunIn(text, mask));
        }
        return runs.get(mask)!;
      });
      survey.isPaid = true;
      survey.failing = Math.min(failing, MOST_WASTE_PER_SEARCH);
      survey.succeeding = Math.min(succeeding, MOST_WASTE_PER_SEARCH);
    }
    return survey.failing !== UNKNOWN && isSmall(survey) ? survey : undefined;
  }

  private findWasting(text: string, start: number, { failing, succeeding }: Waste, meter: Meter): Match | null {
    const found = this.findByHost(text, start);
    const failures = found !== null ? found.index - start : this.isAnchored ? 1 : text.length - start + 1;
    const taken = found === null ? 0 : this.host.lastIndex - found.index;
    const waste = failures * failing + (found === null ? 0 : succeeding * (this.hasGroupLoop ? taken + 1 : 1));
    spend(meter, HOST_CALL_STEPS + failures + taken + Math.floor(waste / HOST_STEPS_PER_STEP));
    return found;
  }

  private findLinearly(text: string, start: number, meter: Meter): Match | null {
    this.linear ??= new LinearMatcher(this.parsed.tree, this.flags, this.rules, this.isAnchored);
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

  private wasteOfSearch(length: number): number {
    if (this.backtracking === undefined || length > MOST_WASTE_PER_SEARCH) return Number.POSITIVE_INFINITY;
    const digits = 32 - Math.clz32(length);
    if (this.searchSteps[digits] === undefined) {
      const most = 2 ** digits;
      const { failing, succeeding } = this.backtracking.bound(() => most);
      // Outside a loop over a group, what is wasted on the way to a match is wasted only once.
      this.searchSteps[digits] =
        failing * (this.isAnchored ? 1 : most) + succeeding * (this.hasGroupLoop ? most : 1) + most;
    }
    return this.searchSteps[digits];
  }
}
