/** A value as JSON in printable ASCII, without `<` or `>`, so that it is also safe inside a script element. */
export function asciiJson(value: unknown): string {
  return JSON.stringify(value).replace(
    /[^ -;=-~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
