/**
 * A bound on the steps that a backtracking matcher, such as the host's own, can waste on a pattern at one position. Most
 * everyday patterns have a small bound whatever the text, and many others have one for short texts.
 */
import { ANY, type Mask, maskOf } from "./sets.js";
import { canBeEmpty, type Look, type Repeat, type Tree } from "./tree.js";

/** What trying the rest of a pattern can take. */
export interface Bound {
  /** The most steps before it fails. It is 0 if it cannot fail. */
  readonly failing: number;
  /** The most steps for each character that it takes, and for one more, if it succeeds. */
  readonly succeeding: number;
  /** It fails unless the next character is one of these, or there is none. */
  readonly first: Mask;
  /** The most steps for finding that the next character is not one of those. */
  readonly rejecting: number;
}

const END: Bound = { failing: 0, succeeding: 0, first: ANY, rejecting: 0 };
const UNBOUNDED: Bound = { ...END, failing: Number.POSITIVE_INFINITY, succeeding: Number.POSITIVE_INFINITY };

/** A counted loop of up to this many turns is worked out turn by turn, unless it is inside another such. */
const FEW_TURNS = 8;

/** A test that takes `steps`, and can fail, and then the rest. */
function testThen(steps: number, next: Bound, first: Mask, rejecting: number): Bound {
  return { failing: steps + next.failing, succeeding: steps + next.succeeding, first, rejecting };
}

/** `a`, or else `b`. */
function either(a: Bound, b: Bound): Bound {
  if (a.failing === 0) return a;
  const areApart = (a.first & b.first) === 0n;
  const failing = areApart ? Math.max(a.failing + b.rejecting, a.rejecting + b.failing) : a.failing + b.failing;
  return {
    failing: b.failing === 0 ? 0 : failing,
    succeeding: Math.max(a.succeeding, (areApart ? a.rejecting : a.failing) + b.succeeding),
    first: a.first | b.first,
    rejecting: a.rejecting + b.rejecting,
  };
}

export class Backtracking {
  private readonly masks = new Map<string, Mask>();
  /** The most characters in a row that the text has from a mask. */
  private longestRun: (mask: Mask) => number = () => 0;
  private isUnrolling = false;

  constructor(
    private readonly tree: Tree,
    private readonly flags: string,
  ) {}

  bound(longestRun: (mask: Mask) => number): Bound {
    this.longestRun = longestRun;
    return this.before(this.tree, END);
  }

  private mask(source: string): Mask {
    if (!this.masks.has(source)) this.masks.set(source, maskOf(source, this.flags));
    return this.masks.get(source)!;
  }

  private before(tree: Tree, next: Bound): Bound {
    switch (tree.type) {
      case "set":
        return testThen(1, next, this.mask(tree.source), 1);
      case "edge":
        if (tree.source === "$" && !this.flags.includes("m")) return testThen(1, next, 0n, 1 + next.failing);
        return testThen(1, next, next.first, 1 + next.rejecting);
      case "sequence":
        return tree.items.reduceRight((rest, item) => this.before(item, rest), next);
      case "choice":
        return tree.items.map((item) => this.before(item, next)).reduce(either);
      case "group":
        return this.before(tree.body, next);
      case "look": {
        const steps = this.lookSteps(tree);
        return testThen(steps, next, next.first, steps + next.rejecting);
      }
      case "repeat":
        return this.repeat(tree, next);
    }
  }

  private lookSteps({ body, isBehind }: Look): number {
    // A lookbehind is matched backwards, and reads before the start of the search, so only a plain text is bounded.
    const items = body.type === "sequence" ? body.items : [body];
    if (items.every(({ type }) => type === "set" || type === "edge")) return 1 + items.length;
    if (isBehind) return Number.POSITIVE_INFINITY;
    const { failing, succeeding } = this.before(body, END);
    return 1 + failing + (1 + succeeding) * (1 + Math.min(this.longestRun(ANY), longest(body)));
  }

  private repeat(repeat: Repeat, next: Bound): Bound {
    const { body, min, max, isLazy } = repeat;
    if (body.type === "set") return this.run(repeat, this.mask(body.source), next);
    // The host rejects a turn that takes nothing, and then tries the other ways of that turn.
    if (canBeEmpty(body)) return max === 1 && min === 0 ? this.optionalEmpty(body, next, isLazy) : UNBOUNDED;
    if (max <= 1 || (max <= FEW_TURNS && !this.isUnrolling)) {
      const wasUnrolling = this.isUnrolling;
      this.isUnrolling ||= max > 1;
      let rest = next;
      for (let turn = max; turn > 0; turn--) {
        const taken = this.before(body, rest);
        rest = turn <= min ? taken : isLazy ? either(next, taken) : either(taken, next);
      }
      this.isUnrolling = wasUnrolling;
      return rest;
    }
    if (next.failing > 0 || min > 1) return UNBOUNDED;
    // Nothing after a turn can fail, so none is ever taken back.
    const turn = this.before(body, END);
    const succeeding = 1 + turn.succeeding + turn.failing + next.succeeding;
    return min === 0 ? { ...next, succeeding } : { ...turn, succeeding };
  }

  private optionalEmpty(body: Tree, next: Bound, isLazy: boolean): Bound {
    const taken = this.before(body, testThen(1, next, next.first, 1 + next.rejecting));
    return isLazy ? either(next, taken) : either(taken, next);
  }

  /** A loop over one character. */
  private run({ min, max, isLazy }: Repeat, mask: Mask, next: Bound): Bound {
    const start =
      min === 0 ? { first: mask | next.first, rejecting: 1 + next.rejecting } : { first: mask, rejecting: 1 };
    if (next.failing === 0) return { ...start, failing: min, succeeding: 1 + next.succeeding };
    const isApart = (mask & next.first) === 0n;
    const ends = Math.max(0, (max <= min + FEW_TURNS ? max : Math.min(max, this.longestRun(mask))) - min);
    const retries = ends === 0 ? 0 : ends * (1 + (isApart ? next.rejecting : next.failing));
    return {
      ...start,
      failing: min + retries + next.failing,
      succeeding: 1 + (isApart && !isLazy ? next.rejecting : retries) + next.succeeding,
    };
  }
}

/** The most characters that a tree can take. */
function longest(tree: Tree): number {
  if ("items" in tree) return tree.items.reduce((sum, item) => sum + longest(item), 0);
  if (tree.type === "repeat") return tree.max * longest(tree.body) || 0;
  return tree.type === "group" ? longest(tree.body) : Number(tree.type === "set");
}
