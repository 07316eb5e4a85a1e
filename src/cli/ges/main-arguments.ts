/** The three ways to pass texts to `Main(args)`. They may be mixed and keep their order, which Commander cannot do. */
import type { Command } from "commander";

/** A negative number and a lone dash are values. */
const OPTION = /^-(?!$|\.?\d)/;

/** Declares the options. The function gives the arguments once the line is parsed, or `undefined` if no way was used. */
export function takeMainArguments(command: Command): () => string[] | undefined {
  let args: string[] | undefined;
  const add = (values: readonly string[]): void => {
    args = (args ?? []).concat(values);
  };
  command
    .option("--arg <text>", "pass one text to Main, even one that looks like an option (repeatable)")
    .option("--args <texts...>", "pass texts to Main, up to the next option (repeatable)");
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (words) => {
    const others: string[] = [];
    for (const rest = [...words]; rest.length > 0; ) {
      const word = rest.shift()!;
      if (word === "--") add(rest.splice(0));
      else if (/^--args?=/.test(word)) add([word.slice(word.indexOf("=") + 1)]);
      else if (word !== "--arg" && word !== "--args") others.push(word);
      else {
        const count = word === "--arg" ? 1 : rest.findIndex((next) => OPTION.test(next));
        const values = rest.splice(0, count < 0 ? rest.length : count);
        if (values.length === 0) command.error(`error: ${word} needs a value`);
        add(values);
      }
    }
    return parseOptions(others);
  };
  return () => args;
}
