import { UNLABELED } from "../../format/names.js";
import type { Cursor } from "./cursor.js";
import type { Parameter, TypeName } from "./tree.js";

export function typeName(p: Cursor): TypeName {
  if (!p.is("<:Name>")) {
    const { kind, text } = p.token;
    const isWord = kind === "<:name>" || kind === "<Name>" || kind === "<name>";
    p.expected("a type", isWord ? `a type is written as :${text[0]!.toUpperCase()}${text.slice(1)}` : undefined);
  }
  const name = p.next();
  if (name.text === "Numeric") p.fail("There is no type :Numeric", name, "write 'is numeric' or 'as :Number'");
  const hasUnit = name.text === "Quantity" && p.is("(") && p.is("<name>", 1) && p.is(")", 2);
  const unit = hasUnit ? p.bracketed("(", () => p.next().text) : undefined;
  return { text: name.text, unit, start: name.start, end: p.previous.end };
}

/** `name`, or `_ name` for an argument that has no label. */
export function parameter(p: Cursor): Parameter {
  const { start } = p.token;
  const labeled = !p.accept("_");
  const { text } = p.variable();
  const type = p.accept("as") ? typeName(p) : undefined;
  return { text, label: labeled ? text : UNLABELED, type, start, end: p.previous.end };
}

export function parameterList(p: Cursor, one: (p: Cursor) => Parameter = parameter): Parameter[] {
  return p.bracketed("(", () => (p.is(")") ? [] : p.separated(() => one(p))));
}
