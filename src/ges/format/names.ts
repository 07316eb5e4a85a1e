import { addedIn, laterReleaseNote } from "./releases.js";
import { quote } from "./text.js";

/** Stands in for the name of an argument, key or symbol that has none. */
export const UNLABELED = "_";

const PLAIN = "a lower-case letter followed by letters and digits";
const TYPE = "a capital letter followed by letters and digits";

/** The forms that names take. The patterns repeat no group, so that a name of any length needs no stack. */
const FORMS = {
  module: {
    pattern: /^(?!.*\.(?![a-z]))[a-z][a-z0-9.]*$/,
    rule: "lower-case letters and digits, in parts that start with a letter and are joined by single dots",
  },
  plain: { pattern: /^[a-z][A-Za-z0-9]*$/, rule: PLAIN },
  label: { pattern: /^(?:_|[a-z][A-Za-z0-9]*)$/, rule: `_, or ${PLAIN}` },
  variable: {
    pattern: /^(?:_|[a-z][A-Za-z0-9]*(?:_0|_[1-9][0-9]*)?)$/,
    rule: `_, or ${PLAIN} and at most a suffix such as _1`,
  },
  type: { pattern: /^[A-Z][A-Za-z0-9]*$/, rule: TYPE },
  message: {
    pattern: /^(?:[A-Z][A-Za-z0-9]*|initialization|undeliverable)$/,
    rule: `${TYPE}, or initialization or undeliverable`,
  },
  extension: { pattern: /^[a-z][A-Za-z0-9]*\.[a-z][A-Za-z0-9]*$/, rule: `two names joined by a dot, each ${PLAIN}` },
};

export type NameForm = keyof typeof FORMS;

export function hasForm(text: string, form: NameForm): boolean {
  return FORMS[form].pattern.test(text);
}

/** Says why `text`, which serves as `role`, does not have the form. */
export function wrongForm(role: string, text: string, form: NameForm): string {
  const release = form === "type" || form === "message" ? addedIn.typeName(text) : undefined;
  return `The ${role} ${quote(text)} must be ${FORMS[form].rule}${laterReleaseNote(release)}`;
}
