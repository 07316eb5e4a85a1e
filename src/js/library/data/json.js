/** JSON. The plugin reads all text, and writes plain data; what may call back into a script is done here. */
import { CONFIGURABLE, CLOSED, ENUMERABLE_NAMES } from "../core/attributes.js";
import { setTag } from "../core/symbol.js";
import { isRealArray } from "./array-likes.js";

const LONGEST_GAP = 10;

function revive(holder, key, reviver) {
  const value = holder[key];
  if (isRealArray(value)) for (let i = 0, { length } = value; i < length; i++) reviveMember(value, `${i}`, reviver);
  else if (js.isObject(value))
    for (const name of js.ownKeys(value, ENUMERABLE_NAMES)) reviveMember(value, name, reviver);
  return js.call(reviver, holder, key, value);
}

/** A property that cannot be changed is left as it is, without an error. */
function reviveMember(holder, key, reviver) {
  const revived = revive(holder, key, reviver);
  const attributes = js.ownAttributes(holder, key);
  if (attributes === undefined ? js.lockLevel(holder) >= CLOSED : !(attributes & CONFIGURABLE)) return;
  if (revived === undefined) delete holder[key];
  else js.define(holder, key, revived);
}

function gapOf(space) {
  if (typeof space === "number") return js.repeat(" ", js.max(0, js.min(space || 0, LONGEST_GAP)));
  return typeof space === "string" ? js.stringSlice(space, 0, LONGEST_GAP) : "";
}

/** The names in an array that is given as the replacer, each once. */
function allowedNames(list) {
  const seen = js.setNew({});
  const names = [];
  for (let i = 0, { length } = list; i < length; i++) {
    const item = list[i];
    if ((typeof item !== "string" && typeof item !== "number") || js.setHas(seen, `${item}`)) continue;
    js.setSet(seen, `${item}`, true);
    names[names.length] = `${item}`;
  }
  return names;
}

/** The text of `holder[key]`, or undefined. `newLine` starts a line at its level, and is empty if there is no gap. */
function memberJson(job, holder, key, newLine) {
  let value = holder[key];
  const toJSON = js.isObject(value) ? value.toJSON : undefined;
  if (typeof toJSON === "function") value = js.call(toJSON, value, `${key}`);
  if (job.replacer !== undefined) value = js.call(job.replacer, holder, `${key}`, value);
  if (typeof value === "function") return undefined;
  if (!js.isObject(value)) return js.writeJson(value, "");
  if (js.setHas(job.open, value)) js.raise("TypeError", "Converting circular structure to JSON");
  js.setSet(job.open, value, true);
  const isArray = isRealArray(value);
  const inner = newLine + job.gap;
  const parts = isArray ? elementsJson(job, value, inner) : propertiesJson(job, value, inner);
  js.setDelete(job.open, value);
  const text = parts === "" ? "" : parts + newLine;
  return isArray ? `[${text}]` : `{${text}}`;
}

function elementsJson(job, array, newLine) {
  let text = "";
  for (let i = 0, { length } = array; i < length; i++) {
    text += (i === 0 ? newLine : `,${newLine}`) + (memberJson(job, array, i, newLine) ?? "null");
  }
  return text;
}

function propertiesJson(job, object, newLine) {
  const colon = newLine === "" ? ":" : ": ";
  let text = "";
  for (const name of job.names ?? js.ownKeys(object, ENUMERABLE_NAMES)) {
    const member = memberJson(job, object, name, newLine);
    if (member !== undefined) text += (text === "" ? newLine : `,${newLine}`) + js.writeJson(name, "") + colon + member;
  }
  return text;
}

export const JSON = {
  parse(text, reviver) {
    const value = js.parseJson(text);
    return typeof reviver === "function" ? revive({ "": value }, "", reviver) : value;
  },

  stringify(value, given, space) {
    const replacer = typeof given === "function" ? given : undefined;
    const names = isRealArray(given) ? allowedNames(given) : undefined;
    const gap = gapOf(space);
    const plain = replacer === undefined && names === undefined ? js.writeJson(value, gap) : undefined;
    return (
      plain ?? memberJson({ replacer, names, gap, open: js.setNew({}) }, { "": value }, "", gap === "" ? "" : "\n")
    );
  },
};
setTag(JSON, "JSON");
