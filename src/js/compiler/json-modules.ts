/** `import data from "./data.json" with { type: "json" }`. */
import type { Source } from "../../source/source.js";
import type { ModuleSource } from "./graph.js";
import { nameOf, type Request } from "./modules.js";
import { sourceOf } from "./parse.js";
import type { Problems } from "./problems.js";

/** The module that `importer` gets for a file that it asked for: the file itself, or for JSON, code that exports its data. */
export function asJavaScript(
  found: ModuleSource,
  request: Request,
  importer: Source,
  problems: Problems,
): ModuleSource {
  const { specifier, attributes, node } = request;
  const other = attributes.find(({ key, value }) => nameOf(key) !== "type" || value.value !== "json");
  if (other) throw problems.fatal("E_UNSUPPORTED", 'The only import attribute is type: "json"', importer, other);
  const isJson = found.file.endsWith(".json");
  const fail = (reason: string): Error =>
    problems.fatal("E_IMPORT", `Cannot import '${specifier}'`, importer, node, reason);
  if (isJson !== attributes.length > 0) throw fail(isJson ? 'add with { type: "json" }' : "it is not a .json file");
  if (!isJson) return found;
  const { text } = sourceOf(found.file, found.text);
  try {
    JSON.parse(text);
  } catch (error) {
    throw fail((error as Error).message);
  }
  // As a literal, the key `__proto__` would mean something else, and deep data would pass the limit on nesting.
  return { file: found.file, text: `export default JSON.parse(${JSON.stringify(text)});` };
}
