/** The structure of a regular expression. The host has already found its text valid, so nothing is checked here. */

export interface Repeat {
  readonly type: "repeat";
  readonly body: Tree;
  readonly min: number;
  readonly max: number;
  readonly isLazy: boolean;
}

/** A lookahead or a lookbehind. */
export interface Look {
  readonly type: "look";
  readonly body: Tree;
  readonly isBehind: boolean;
  readonly isNegated: boolean;
}

export type Tree =
  /** One character. `source` is a pattern of its own: a literal, an escape, a class or a dot. */
  | { readonly type: "set"; readonly source: string }
  | { readonly type: "edge"; readonly source: "^" | "$" | "\\b" | "\\B" }
  | { readonly type: "sequence" | "choice"; readonly items: readonly Tree[] }
  | { readonly type: "group"; readonly body: Tree; readonly index: number }
  | Repeat
  | Look;

export interface Parsed {
  readonly tree: Tree;
  readonly groupCount: number;
  /** The number of each named group. */
  readonly names: ReadonlyMap<string, number>;
}

/** Thrown for a valid pattern that Wick cannot match as Node does. `feature` is the subject of "is not supported". */
export class Refusal {
  constructor(
    readonly feature: string,
    readonly hint?: string,
  ) {}
}

export const LONGEST_SOURCE = 32_000;
/** Each level of groups takes several frames of the host's stack, in each walk of the tree. */
const DEEPEST = 50;

const OPENING = /\((?:\?(?:[:=!]|<[=!]|<[^>]*>))?/y;
const QUANTIFIER = /([*+?]|\{(\d+)(,?)(\d*)\})(\??)/y;
const EDGE = /[$^]|\\[bB]/y;
const BACKREFERENCE = /\\(?:[1-9]|k<)/y;
const CLASS = /\[(?:[^\\\]]|\\.)*\]/sy;
const UNIT = /\\(?:c[a-zA-Z]|0[0-7]{0,2}|x[\da-fA-F]{2}|u[\da-fA-F]{4}|[^c])|./sy;
const CODE_POINT = /\\(?:[pPu]\{[^}]*\}|u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|u\w{4}|x\w\w|c\w|.)|./suy;

class Parser {
  groupCount = 0;
  readonly names = new Map<string, number>();
  private at = 0;

  constructor(
    private readonly source: string,
    private readonly isUnicode: boolean,
  ) {}

  /** Reads up to the end of the pattern, or past the `)` of the present group. */
  choice(depth: number): Tree {
    if (depth > DEEPEST) throw new Refusal(`A regular expression with over ${DEEPEST} levels of groups`);
    const choices: Tree[] = [];
    for (let next: string | undefined = "|"; next === "|"; next = this.source[this.at++]) {
      const items: Tree[] = [];
      while (this.at < this.source.length && !"|)".includes(this.source[this.at]!)) {
        items.push(this.repeated(this.atom(depth)));
      }
      choices.push(items.length === 1 ? items[0]! : { type: "sequence", items });
    }
    return choices.length === 1 ? choices[0]! : { type: "choice", items: choices };
  }

  private take(token: RegExp): RegExpExecArray | null {
    token.lastIndex = this.at;
    const found = token.exec(this.source);
    this.at += found?.[0].length ?? 0;
    return found;
  }

  private atom(depth: number): Tree {
    const opening = this.take(OPENING);
    if (opening) return this.group(opening[0].slice("(?".length), depth);
    const edge = this.take(EDGE);
    if (edge) return { type: "edge", source: edge[0] as "^" };
    if (this.take(BACKREFERENCE)) throw new Refusal("A backreference", "compare the captured groups in code");
    const [source] = this.take(CLASS) ?? this.take(this.isUnicode ? CODE_POINT : UNIT)!;
    // A backslash stands for itself before a `c` that starts no control escape.
    return { type: "set", source: source === "\\" ? "\\\\" : source };
  }

  /** `kind` is what follows `(?`, and is empty for a plain group. */
  private group(kind: string, depth: number): Tree {
    if (this.source[this.at] === "?") throw new Refusal("A group that changes the flags", "give them to the whole");
    if (kind === ":") return this.choice(depth + 1);
    if (/^<?[=!]$/.test(kind)) {
      return { type: "look", body: this.choice(depth + 1), isBehind: kind[0] === "<", isNegated: kind.endsWith("!") };
    }
    const index = ++this.groupCount;
    const name = kind.slice(1, -1);
    if (name.includes("\\") || this.names.has(name))
      throw new Refusal("A group name that is repeated or has an escape");
    if (name !== "") this.names.set(name, index);
    return { type: "group", index, body: this.choice(depth + 1) };
  }

  private repeated(body: Tree): Tree {
    const [, sign, least, comma, most, lazy] = this.take(QUANTIFIER) ?? [];
    if (sign === undefined) return body;
    const min = least === undefined ? Number(sign === "+") : Number(least);
    const isOpen = least === undefined ? sign !== "?" : comma === "," && most === "";
    const max = isOpen ? Number.POSITIVE_INFINITY : Number(most || least || 1);
    return { type: "repeat", body, min, max, isLazy: lazy === "?" };
  }
}

export function checkLength(source: string): void {
  if (source.length > LONGEST_SOURCE) throw new Refusal(`A regular expression of over ${LONGEST_SOURCE} characters`);
}

export function parseRegExp(source: string, flags: string): Parsed {
  checkLength(source);
  if (flags.includes("d")) throw new Refusal("The flag d", "find a group's place from the lengths of those before it");
  if (flags.includes("v")) throw new Refusal("The flag v", "use the flag u");
  const parser = new Parser(source, flags.includes("u"));
  return { tree: parser.choice(0), groupCount: parser.groupCount, names: parser.names };
}

export function partsOf(tree: Tree): readonly Tree[] {
  return "items" in tree ? tree.items : "body" in tree ? [tree.body] : [];
}

/** Whether the tree, or any part of it however deep, passes a test. */
export function contains(tree: Tree, test: (part: Tree) => boolean): boolean {
  return test(tree) || partsOf(tree).some((part) => contains(part, test));
}

export function hasGroup(tree: Tree): boolean {
  return contains(tree, ({ type }) => type === "group");
}

export function canBeEmpty(tree: Tree): boolean {
  if (tree.type === "set") return false;
  if (tree.type === "choice") return tree.items.some(canBeEmpty);
  return tree.type === "look" || (tree.type === "repeat" && tree.min === 0) || partsOf(tree).every(canBeEmpty);
}
