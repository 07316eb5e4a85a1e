/** The built-ins that follow a language's customs. A script's language is always US English, which is Node's default. */
import type { Machine } from "../../candle/runtime/machine.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { refuse } from "../runtime/errors.js";
import { JsObject, PLAIN } from "../runtime/objects.js";
import type { Bodies } from "../runtime/operations/declare.js";
import { realmOf } from "../runtime/realm.js";
import { describe, toNumber, toText } from "../runtime/values.js";
import { tryHost } from "./coercion.js";
import { payToNormalize } from "./strings.js";
import { madeString } from "./texts.js";

export const LOCALE = "en-US";

/** The steps for setting up one of the host's formatters, and for using it once. */
export const SETUP_STEPS = 16_000;
const USE_STEPS = 400;
/** No real option is longer, and no real call has more of them. */
const LONGEST_OPTION = 40;
const MOST_OPTIONS = 20;

type Options = Record<string, string | number | boolean | undefined>;

function checkLocale(m: Machine, locale: Value): void {
  const isEnglish = locale === null || (locale instanceof StringObject && ["en", LOCALE].includes(locale.text));
  if (!isEnglish) refuse(m, `The locale ${describe(m, locale)}`, `scripts have only ${LOCALE}`);
}

/** The options of a call, for the host. This refuses a locale other than English, and options that are not plain data. */
export function localeOptions(m: Machine, locale: Value, given: Value): Options | undefined {
  checkLocale(m, locale);
  if (given === null) return undefined;
  const isPlain = given instanceof JsObject && given.type === PLAIN && given.proto === realmOf(m).prototypes.Object;
  const entries = isPlain ? Object.entries(given.props) : [];
  const options: Options = Object.create(null);
  let isUsable = isPlain && entries.length <= MOST_OPTIONS;
  for (const [key, value] of isUsable ? entries : []) {
    if (typeof value === "number" || typeof value === "boolean") options[key] = value;
    else if (value instanceof StringObject && value.text.length <= LONGEST_OPTION) options[key] = value.text;
    else if (value !== null) isUsable = false;
  }
  if (!isUsable) refuse(m, "A locale's options that are not a plain object of strings, numbers and booleans");
  m.work(SETUP_STEPS);
  return options;
}

/** Keeps the formatter for the options that were last used. Fuel does not depend on that, as VMs share it. */
function remembering<T>(create: (options: Options | undefined) => T): (options: Options | undefined) => T {
  let last: { key: string | undefined; made: T } | undefined;
  return (options) => {
    const key = options && JSON.stringify(options);
    if (last === undefined || last.key !== key) last = { key, made: create(options) };
    return last.made;
  };
}

const collator = remembering((options) => options && new Intl.Collator(LOCALE, options));
const numberFormat = remembering((options) => new Intl.NumberFormat(LOCALE, options));

export const LOCALES = {
  /** Takes two strings. */
  localeCompare(m, _, a, b, locale, given) {
    const [first, second, options] = [toText(m, a), toText(m, b), localeOptions(m, locale, given)];
    m.work(USE_STEPS);
    if (!payToNormalize(m, first) || !payToNormalize(m, second)) return null;
    return tryHost(m, () => collator(options)?.compare(first, second) ?? first.localeCompare(second, LOCALE)) ?? null;
  },
  formatNumber(m, _, value, locale, given) {
    const [number, options] = [toNumber(m, value), localeOptions(m, locale, given)];
    return madeString(
      m,
      tryHost(m, () => numberFormat(options).format(number)),
      USE_STEPS,
    );
  },
  checkLocale(m, _, locale) {
    checkLocale(m, locale);
    return null;
  },
} satisfies Bodies;
