/** Imports one of this package's own entry points, as a user's module would. Node itself loads files of this name. */
export function importEntryPoint(specifier: string): Promise<unknown> {
  return import(specifier);
}
