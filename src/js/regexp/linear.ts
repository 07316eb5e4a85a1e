/**
 * Matching by re2js, which reads each character once however the pattern is written. It is driven below its usual
 * interface, so package.json names its exact version, and test/js/regexp.test.ts compares the results with Node's.
 */
import type { RE2JS } from "re2js";
import { type Meter, type Rules, Subject, spend } from "./subject.js";
import { Translation } from "./translate.js";
import { hasGroup, type Look, Refusal, type Tree } from "./tree.js";

type Engine = ReturnType<RE2JS["re2"]>;

let library: (() => typeof RE2JS) | undefined;

/** Loads re2js, which is large, for a script that has regular expressions. */
export async function loadRegExpEngine(): Promise<void> {
  if (library !== undefined) return;
  const loaded = await import("re2js");
  library = () => loaded.RE2JS;
}

/** For a host that can load re2js without waiting, and so only once a pattern turns out to need it. */
export function provideRegExpEngine(load: () => typeof RE2JS): void {
  library = load;
}

/** re2js's numbers for two of its instructions, and for its ways of searching. */
const enum Op {
  Capture = 3,
  Assertion = 4,
}

const enum Anchor {
  None = 0,
  Start = 1,
}

/** An assertion of no edges always holds, and one of an edge that does not exist never does. */
const ALWAYS = 0;
const NEVER = 64;

/** The steps for starting a match. */
const START_STEPS = 600;
/** The steps for each character are these, and one for each instruction and for each of this many groups that it copies. */
const CHARACTER_STEPS = 24;
const GROUPS_PER_STEP = 8;

export class LinearMatcher {
  private readonly translation: Translation;
  private readonly engine: Engine;
  private readonly rate: number;
  private readonly looks = new Map<Look, LinearMatcher>();
  /** What is being matched now. */
  private subject: Subject | undefined;

  /** With `isAnchored`, a match must start where the search does. `direction` is 1 or -1. */
  constructor(
    tree: Tree,
    private readonly flags: string,
    private readonly rules: Rules,
    private readonly isAnchored: boolean,
    private readonly direction = 1,
  ) {
    if (library === undefined) throw new Refusal("This pattern, in a script with no RegExp,", "write it as a RegExp");
    this.translation = new Translation(tree, flags, direction < 0);
    const { text, groups } = this.translation;
    try {
      this.engine = library()
        .compile(isAnchored ? `(?s:.)${text}` : text)
        .re2();
    } catch {
      throw new Refusal("So large a regular expression", "use smaller counts");
    }
    // These shortcuts would search the text by other means than the subject, and so uncounted.
    Object.assign(this.engine, { prefilter: null, onepass: null, prefix: "", prefixComplete: false });
    this.rate = CHARACTER_STEPS + this.engine.numberOfInstructions() * Math.ceil(groups.length / GROUPS_PER_STEP);
    for (const instruction of this.engine.prog.inst) {
      const look = instruction.op === Op.Capture ? groups[instruction.arg / 2] : undefined;
      if (typeof look === "object") this.turnIntoLook(instruction, look);
    }
  }

  /**
   * Looks for a match from `start`. It puts the start and the end of each group that takes part in `spans`, by the
   * group's number, and gives false if there is none.
   */
  match(text: string, start: number, meter: Meter, spans?: number[]): boolean {
    const { groups } = this.translation;
    const subject = new Subject(text, start, this.direction, this.rules, meter, this.rate);
    spend(meter, START_STEPS + this.rate);
    this.subject = subject;
    try {
      const [position, search] = this.isAnchored ? [0, Anchor.Start] : [1, Anchor.None];
      const found: number[] | null = this.engine.executeEngine(
        subject,
        position,
        search,
        spans ? 2 * groups.length : 2,
      );
      if (found !== null && spans !== undefined) this.report(found, subject, spans);
      return found !== null;
    } finally {
      this.subject = undefined;
    }
  }

  /** RE2 has no lookahead. The start of the empty group that marks one becomes an assertion that runs its body. */
  private turnIntoLook(instruction: { op: number }, look: Look): void {
    const body =
      this.looks.get(look) ?? new LinearMatcher(look.body, this.flags, this.rules, true, look.isBehind ? -1 : 1);
    this.looks.set(look, body);
    instruction.op = Op.Assertion;
    Object.defineProperty(instruction, "arg", {
      get: () => {
        const { text, place, meter } = this.subject!;
        return body.match(text, place, meter) === look.isNegated ? NEVER : ALWAYS;
      },
    });
  }

  private report(found: number[], subject: Subject, spans: number[]): void {
    const { groups, loops } = this.translation;
    // JavaScript forgets the groups inside a loop at each turn, and RE2 does not.
    for (const { turn, last, dropsEmptyTurn } of loops) {
      const isDropped = dropsEmptyTurn && found[2 * turn] === found[2 * turn + 1];
      for (let inner = turn + 1; inner <= last; inner++) {
        const isOld = typeof groups[inner] === "number" && found[2 * inner]! < found[2 * turn]!;
        if (isDropped || isOld) found[2 * inner + 1] = -1;
      }
    }
    // The whole match comes last, as the body of a lookaround reports its own in the same place.
    for (let i = groups.length - 1; i > 0; i--) {
      const group = groups[i];
      if (group === undefined || found[2 * i + 1]! < 0) continue;
      const ends = [subject.indexAt(found[2 * i]!), subject.indexAt(found[2 * i + 1]!)] as const;
      if (typeof group === "number") [spans[2 * group], spans[2 * group + 1]] = [Math.min(...ends), Math.max(...ends)];
      else if (!group.isNegated && hasGroup(group))
        this.looks.get(group)!.match(subject.text, ends[1], subject.meter, spans);
    }
  }
}
