/** A tree in RE2's syntax, with what is needed to make RE2's groups into JavaScript's. */
import { MOST_TURNS } from "./check.js";
import { rangesOf } from "./sets.js";
import { canBeEmpty, hasGroup, type Look, type Repeat, type Tree } from "./tree.js";

/** The subject of the text tells RE2 where these hold, so only their kinds matter here. */
const EDGES = { "^": "(?m:^)", $: "(?m:$)", "\\b": "\\b", "\\B": "\\B" };
const NO_CHARACTER = "[^\\x{0}-\\x{10ffff}]";

/** A loop with groups inside. RE2's group `turn` holds its last turn, and those up to `last` are inside it. */
export interface Loop {
  readonly turn: number;
  readonly last: number;
  /** JavaScript does not count a turn that takes nothing, unless the loop needs it. */
  readonly dropsEmptyTurn: boolean;
}

export class Translation {
  /** RE2's group 1 is the whole match. */
  readonly text: string;
  /** For each of RE2's groups, the number of JavaScript's, or the lookaround whose place it marks. */
  readonly groups: (number | Look | undefined)[] = [undefined, 0];
  readonly loops: Loop[] = [];

  /** With `isBackward`, the result matches the reverse of the text, as the body of a lookbehind must. */
  constructor(
    tree: Tree,
    private readonly flags: string,
    private readonly isBackward: boolean,
  ) {
    this.text = `(${this.write(tree)})`;
  }

  private write(tree: Tree): string {
    switch (tree.type) {
      case "set": {
        const hex = (code: number): string => `\\x{${code.toString(16)}}`;
        const ranges = rangesOf(tree.source, this.flags).map(([first, last]) => `${hex(first)}-${hex(last)}`);
        return ranges.length === 0 ? NO_CHARACTER : `[${ranges.join("")}]`;
      }
      case "edge":
        return EDGES[tree.source];
      case "sequence":
        return (this.isBackward ? tree.items.toReversed() : tree.items).map((item) => this.write(item)).join("");
      case "choice":
        return `(?:${tree.items.map((item) => this.write(item)).join("|")})`;
      case "group":
        this.groups.push(tree.index);
        return `(${this.write(tree.body)})`;
      case "look":
        this.groups.push(tree);
        return "()";
      case "repeat":
        return this.repeat(tree);
    }
  }

  private repeat(repeat: Repeat): string {
    const { body, min, max, isLazy } = repeat;
    if ((Number.isFinite(max) ? max : min) > MOST_TURNS) {
      const first = Math.min(min, MOST_TURNS);
      const rest = { ...repeat, min: min - first, max: max - MOST_TURNS };
      return this.repeat({ ...repeat, min: first, max: MOST_TURNS }) + this.repeat(rest);
    }
    const count = `{${min},${Number.isFinite(max) ? max : ""}}${isLazy ? "?" : ""}`;
    const dropsEmptyTurn = max > min && canBeEmpty(body);
    const isSure = body.type === "group" && !hasGroup(body.body);
    if (!hasGroup(body) || !(dropsEmptyTurn || (max > 1 && !isSure))) return `(?:${this.write(body)})${count}`;
    const turn = this.groups.push(undefined) - 1;
    const text = `(${this.write(body)})${count}`;
    this.loops.push({ turn, last: this.groups.length - 1, dropsEmptyTurn });
    return text;
  }
}
