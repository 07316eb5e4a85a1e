/** The release of Game Event Script whose rules are implemented. A file does not say which release wrote it. */
export const RELEASE = "0.4.0";

const UNRELEASED = "development versions after 0.6.0";

/** Each gives the release that adds something which is invalid here, if one is known to. */
export const addedIn = {
  opcode: (byte: number) => ((byte >= 0x46 && byte <= 0x4d) || (byte >= 0xe1 && byte <= 0xe3) ? UNRELEASED : undefined),
  unit: (unit: number) => (unit <= 20 ? "0.5.0" : unit <= 30 ? "0.6.0" : undefined),
  instructionFlags: (opcodeName: string, flags: number) =>
    opcodeName === "ParseLiteral" && flags === 0x40 ? "0.5.0" : undefined,
  typeKind: (kind: number) => (kind === 0x0b ? "0.5.0" : undefined),
  bindingKind: (kind: number) => (kind === 0x22 ? UNRELEASED : undefined),
  bindingFlags: (flags: number) => (flags === 0x01 ? "0.6.0" : undefined),
  typeName: (name: string) => (/^[A-Z]\w*$/.test(name) && !/_(?![A-Z])/.test(name) ? "0.5.0" : undefined),
} satisfies Record<string, (...found: never[]) => string | undefined>;

/** The end of an error message about something that `release` adds. Without a release it is empty. */
export function laterReleaseNote(release: string | undefined): string {
  if (release === undefined) return "";
  return `; it belongs to a later release of Game Event Script (${release}), and Wick reads ${RELEASE}, so compile with that`;
}
