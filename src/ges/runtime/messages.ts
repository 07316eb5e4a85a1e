/** Making messages and their tags. */
import { hasForm, UNLABELED } from "../format/names.js";
import { toText } from "./format.js";
import { deeper, OBJECT_WORK, spend, spendOnText } from "./limits.js";
import { spendOnKey, trimBlanks } from "./text.js";
import { EMPTY, isList, type List, MessageValue, Signature, Tag, type Value } from "./values.js";

/** The handlers that the host itself calls. No message of the host's may have these names. */
export const INITIALIZATION = "initialization";
export const UNDELIVERABLE = "undeliverable";

/** The message that a Handler value makes of some arguments. */
export function bindHandler(handler: Value, values: List): MessageValue | null {
  const fits = handler instanceof Signature && handler.labels.length === values.length;
  return fits ? new MessageValue(handler, values, EMPTY) : null;
}

/** The distinct tag names in values and in lists of them, in order. `undefined` if one is not a valid name. */
export function tagNames(values: List): readonly string[] | undefined {
  if (values.length === 1 && values[0] instanceof Tag) return [values[0].name];
  const names = new Set<string>();
  return collectTags(values, names, 0) ? [...names] : undefined;
}

function collectTags(values: List, names: Set<string>, depth: number): boolean {
  spend((values.length + 1) * OBJECT_WORK);
  return values.every((value) => {
    if (isList(value)) return collectTags(value, names, deeper(depth));
    const name = value instanceof Tag ? value.name : value === null ? undefined : tagNameIn(toText(value));
    if (!name) return name === "";
    spendOnKey(name, names.size);
    names.add(name);
    return true;
  });
}

/** Blanks around the name and a `#` before it are dropped, which may leave it empty. */
function tagNameIn(text: string): string | undefined {
  spendOnText(text);
  const name = trimBlanks(text).replace(/^#/, "");
  return name === "" || hasForm(name, "plain") ? name : undefined;
}

/** The message with these tags in place of its own, or nothing if it is no message or a tag is invalid. */
export function withTags(message: Value, values: List): MessageValue | null {
  if (!(message instanceof MessageValue)) return null;
  const tags = tagNames(values);
  return tags ? new MessageValue(message.signature, message.values, tags) : null;
}

/** A label that stands twice. Only `_` may. */
export function repeatedLabel(labels: readonly string[]): string | undefined {
  const seen = new Set<string>();
  return labels.find((label) => label !== UNLABELED && seen.size === seen.add(label).size);
}
