import { pathToFileURL } from "node:url";

/**
 * Imports a module of the user's, which runs with the process's rights. Use this and never a bare `import(path)`: the
 * command's other code runs from V8's code cache, where Node does not offer `import()`.
 */
export function importFile(path: string): Promise<Record<string, unknown>> {
  return import(pathToFileURL(path).href);
}
