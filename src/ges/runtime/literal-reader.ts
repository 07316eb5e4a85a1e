/** Recognises the text that `parse` is given. Nothing is constructed until all of it is known to be a literal. */
import type { Instruction, Program } from "../format/model.js";
import { hasForm, UNLABELED } from "../format/names.js";
import { constructorFault } from "../format/validate/constructors.js";
import { builtInConstructor } from "./construct.js";
import { diceOf, isFace } from "./dice.js";
import { LimitError, OBJECT_WORK, spend } from "./limits.js";
import { mapOf } from "./maps.js";
import { repeatedLabel, withTags } from "./messages.js";
import { readNumber } from "./number-text.js";
import { detached, scalarCount } from "./text.js";
import {
  doubleOf,
  EMPTY,
  type List,
  type MakeSpatial,
  MessageValue,
  Percentage,
  point,
  Signature,
  Tag,
  unitOf,
  type Value,
  vector,
} from "./values.js";

const LIMITS = { MaxLiteralInputScalars: 1_048_576, MaxLiteralDepth: 64, MaxLiteralItems: 65_536 };

/** A record type of the running program. */
export interface RecordType {
  readonly labels: readonly string[];
}

/** A value that is yet to be made from its parts: by a function, or by the constructor of a record type. */
export class Recipe<Type extends RecordType> {
  constructor(
    readonly parts: readonly Literal<Type>[],
    readonly make: (parts: List) => Value,
    /** With a type, `make` gives the list of arguments for its constructor. */
    readonly type?: Type,
  ) {}
}

export type Literal<Type extends RecordType> = Value | Recipe<Type>;

/** `undefined` if the text is not one whole literal. */
export function readLiteral<Type extends RecordType>(
  text: string,
  findType: (name: string) => Type | undefined,
): Literal<Type> | undefined {
  if (text.length > LIMITS.MaxLiteralInputScalars) check("MaxLiteralInputScalars", scalarCount(text));
  spend(text.length);
  const reader = new LiteralReader(text, findType);
  const literal = reader.value(0);
  return reader.peek() === undefined ? literal : undefined;
}

function check(name: keyof typeof LIMITS, amount: number): void {
  if (amount > LIMITS[name]) throw new LimitError(name, LIMITS[name]);
}

const WORD = /\w+/y;
const KEY = /[a-z][A-Za-z0-9]*/y;
const SCALAR = /[^ \t\r\n,[\])]+/y;
const SERIES_NAME = /(?:fibonacci|factorial)\b/y;
const MESSAGE_NAME = /[A-Z][A-Za-z0-9]*\b/y;
const BUILT_IN = /^(?:Nothing|Boolean|Number|Percentage|Text|Tag|List|Map|Dice|Range|Series|Handler|Message|Record)$/;
const ITEM_WORK = 4 * OBJECT_WORK;

/** Each method gives `undefined`, or false, where the text is not what it reads. */
class LiteralReader<Type extends RecordType> {
  private at = 0;
  private items = 0;

  constructor(
    private readonly text: string,
    private readonly findType: (name: string) => Type | undefined,
  ) {}

  /** Skips white space, and gives the next character. */
  peek(): string | undefined {
    for (; this.at < this.text.length; this.at++) {
      const next = this.text[this.at]!;
      if (next !== " " && next !== "\t" && next !== "\n" && next !== "\r") return next;
    }
    return undefined;
  }

  private take(character: string): boolean {
    const isNext = this.peek() === character;
    if (isNext) this.at++;
    return isNext;
  }

  private match(pattern: RegExp): string | undefined {
    const start = this.at;
    pattern.lastIndex = start;
    if (!pattern.test(this.text)) return undefined;
    this.at = pattern.lastIndex;
    return detached(this.text.slice(start, this.at), this.text);
  }

  private token(pattern: RegExp): string | undefined {
    this.peek();
    return this.match(pattern);
  }

  value(depth: number): Literal<Type> | undefined {
    const next = this.peek();
    if (next === '"' || next === "'") return this.quoted(next);
    if (next !== "[" && next !== ":") return this.scalar();
    this.at++;
    return next === "[" ? this.collection(depth + 1) : this.typed(depth + 1);
  }

  private scalar(): Value | undefined {
    const token = this.token(SCALAR);
    if (token === undefined) return undefined;
    if (token === "true" || token === "false") return token === "true";
    if (token === "nothing") return null;
    if (token[0] === "#") return hasForm(token.slice(1), "plain") ? new Tag(token.slice(1)) : undefined;
    const number = readNumber(token);
    return number instanceof Percentage && !Number.isFinite(number.ratio) ? null : number;
  }

  private quoted(quote: string): string | undefined {
    const { text } = this;
    let end = text.indexOf(quote, this.at + 1);
    while (end >= 0 && text[end + 1] === quote) end = text.indexOf(quote, end + 2);
    if (end < 0) return undefined;
    const content = text.slice(this.at + 1, end);
    this.at = end + 1;
    return detached(content.replaceAll(quote + quote, quote), text);
  }

  /** A key and its colon. Nothing is consumed unless both are there. */
  private key(): string | undefined {
    const next = this.peek();
    const start = this.at;
    const key = next === '"' || next === "'" ? this.quoted(next) : this.match(KEY);
    if (key !== undefined && this.take(":")) return key;
    this.at = start;
    return undefined;
  }

  /** Reads items that commas separate, up to and including `close`. */
  private sequence(close: string, depth: number, readItem: () => boolean): boolean {
    check("MaxLiteralDepth", depth);
    if (this.take(close)) return true;
    do {
      if (this.peek() === close || this.peek() === undefined) return false;
      check("MaxLiteralItems", ++this.items);
      spend(ITEM_WORK);
      if (!readItem()) return false;
    } while (this.take(","));
    return this.take(close);
  }

  private pushValue(parts: Literal<Type>[], depth: number): boolean {
    const part = this.value(depth);
    if (part !== undefined) parts.push(part);
    return part !== undefined;
  }

  private collection(depth: number): Literal<Type> | undefined {
    check("MaxLiteralDepth", depth);
    const start = this.at;
    if (this.take(":") && this.take("]")) return mapOf(EMPTY, EMPTY);
    this.at = start;
    const isMap = this.key() !== undefined;
    this.at = start;
    const keys: string[] = [];
    const parts: Literal<Type>[] = [];
    const isWhole = this.sequence("]", depth, () => {
      if (!isMap) return this.pushValue(parts, depth);
      const key = this.key();
      if (key === undefined) return false;
      keys.push(key);
      return this.peek() === "," || this.peek() === "]" ? parts.push(true) > 0 : this.pushValue(parts, depth);
    });
    if (!isWhole) return undefined;
    const make = (values: List): Value => (isMap ? mapOf(keys, values) : values);
    return parts.some((part) => part instanceof Recipe) ? new Recipe(parts, make) : make(parts as List);
  }

  private typed(depth: number): Literal<Type> | undefined {
    check("MaxLiteralDepth", depth);
    const name = this.match(WORD) ?? "";
    if (name === "Dice" && this.take("[")) return this.dice(depth);
    if (!this.take("(")) return undefined;
    if (name === "Vector" || name === "Point") return this.spatial(name === "Point" ? point : vector, depth);
    const message = name === "Handler" || name === "Message" ? this.token(MESSAGE_NAME) : undefined;
    if (message !== undefined) {
      const literal = this.take("(")
        ? name === "Handler"
          ? this.handler(message, depth)
          : this.message(message, depth)
        : undefined;
      return this.take(")") ? literal : undefined;
    }
    const isBuiltIn = BUILT_IN.test(name);
    const type = isBuiltIn ? undefined : this.findType(name);
    const given = isBuiltIn || type ? this.labelledValues(depth, name === "Series") : undefined;
    if (!given) return undefined;
    return type
      ? recordRecipe(type, given.labels, given.parts)
      : builtInRecipe(name.toLowerCase(), given.labels, given.parts);
  }

  private dice(depth: number): Value | undefined {
    const rolls: Value[] = [];
    const isWhole = this.sequence("]", depth, () => {
      const roll = /\d/.test(this.peek()!) ? (this.scalar() ?? null) : null;
      rolls.push(roll);
      return isFace(roll);
    });
    return isWhole ? diceOf(rolls) : undefined;
  }

  private spatial(make: MakeSpatial, depth: number): Value | undefined {
    const coordinates: [number, number, number] = [0, 0, 0];
    let first: { value: Value; isLabelled: boolean } | undefined;
    let previous = -1;
    const isWhole = this.sequence(")", depth, () => {
      const label = /[xyz]/.test(this.peek()!) ? this.key() : undefined;
      const axis = label === undefined ? previous + 1 : ["x", "y", "z"].indexOf(label);
      const value = readNumber(this.token(SCALAR) ?? "") ?? null;
      first ??= { value, isLabelled: label !== undefined };
      if (value === null || axis <= previous || axis > 2) return false;
      previous = axis;
      coordinates[axis] = doubleOf(value);
      return first.isLabelled === (label !== undefined) && unitOf(value) === unitOf(first.value);
    });
    return isWhole ? make(...coordinates, unitOf(first?.value ?? 0)) : undefined;
  }

  private labelledValues(depth: number, isSeries = false): { labels: string[]; parts: Literal<Type>[] } | undefined {
    const labels: string[] = [];
    const parts: Literal<Type>[] = [];
    const isWhole = this.sequence(")", depth, () => {
      const label = this.key();
      if (label !== undefined && !hasForm(label, "plain")) return false;
      labels.push(label ?? UNLABELED);
      const series = isSeries && (label ? label === "kind" : parts.length === 0) ? this.token(SERIES_NAME) : undefined;
      return series === undefined ? this.pushValue(parts, depth) : parts.push(series) > 0;
    });
    return isWhole && repeatedLabel(labels) === undefined ? { labels, parts } : undefined;
  }

  private handler(name: string, depth: number): Value | undefined {
    const labels: string[] = [];
    const isWhole = this.sequence(")", depth, () => {
      labels.push(this.token(WORD) ?? "");
      return hasForm(labels.at(-1)!, "label");
    });
    return isWhole && repeatedLabel(labels) === undefined ? new Signature(name, labels) : undefined;
  }

  private message(name: string, depth: number): Literal<Type> | undefined {
    const given = this.labelledValues(depth);
    if (!given) return undefined;
    const signature = new Signature(name, given.labels);
    const parts: Literal<Type>[] = [new Recipe(given.parts, (values) => new MessageValue(signature, values, EMPTY))];
    if (this.token(/with/y)) {
      do {
        spend(ITEM_WORK);
        if (!this.pushValue(parts, depth)) return undefined;
      } while (this.take(","));
    }
    return new Recipe(parts, ([message, ...tags]) => withTags(message!, tags));
  }
}

function builtInRecipe<Type extends RecordType>(
  type: string,
  labels: string[],
  parts: Literal<Type>[],
): Recipe<Type> | undefined {
  // The arguments are valid if a ConstructData instruction with them would be.
  const program: Pick<Program, "strings" | "lists"> = {
    strings: [type, ...labels],
    lists: [labels.map((_, index) => index + 1)],
  };
  if (constructorFault({ w1: 0, w2: 0, a: 0 } as Instruction, program as Program)) return undefined;
  return new Recipe(parts, builtInConstructor(type, labels));
}

/** Unlabelled arguments fill the unlabelled parameters in order. A parameter that is not given is nothing. */
function recordRecipe<Type extends RecordType>(
  type: Type,
  labels: string[],
  parts: Literal<Type>[],
): Recipe<Type> | undefined {
  spend((type.labels.length + 1) * (labels.length + 1));
  let unlabelled = -1;
  const positions: number[] = [];
  for (const label of labels) {
    const position = type.labels.indexOf(label, label === UNLABELED ? unlabelled + 1 : 0);
    if (position < 0) return undefined;
    if (label === UNLABELED) unlabelled = position;
    positions.push(position);
  }
  return new Recipe(
    parts,
    (values) => type.labels.map((_, position) => values[positions.indexOf(position)] ?? null),
    type,
  );
}

/** Makes a literal's value, parts first. It yields each call of a record constructor, and is given the result. */
export function* makeLiteral<Type extends RecordType>(literal: Literal<Type>): Generator<[Type, List], Value, Value> {
  if (!(literal instanceof Recipe)) return literal;
  const parts: Value[] = [];
  for (const part of literal.parts) parts.push(part instanceof Recipe ? yield* makeLiteral(part) : part);
  const made = literal.make(parts);
  return literal.type ? yield [literal.type, made as List] : made;
}
