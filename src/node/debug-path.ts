/** Where the debug information of an executable is kept. */
export function debugPathOf(executablePath: string): string {
  return `${executablePath}.debug`;
}
