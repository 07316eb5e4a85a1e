/** The kinds of file that hold a program, and how to tell them apart. */

export type FileKind = "candle" | "casm" | "project" | "script" | "gesb" | "ges";

export interface FileKindFacts {
  /** Fits in a sentence, such as "a CASM source". */
  readonly description: string;
  /** The machine that runs it, once it is built. */
  readonly machine: "candle" | "ges";
  /** Lower-case endings of its name. One without a leading dot is the whole name. */
  readonly names: readonly string[];
  /** The ASCII text that a binary kind starts with. A kind without one is text that people write. */
  readonly magic?: string;
}

/** Marks a folder as a project, and holds its settings. */
export const PROJECT_FILE = "candlec.toml";

export const FILE_KINDS: Readonly<Record<FileKind, FileKindFacts>> = {
  candle: { description: "a CandleVM executable", machine: "candle", names: [".candle"], magic: "CAND" },
  casm: { description: "a CASM source", machine: "candle", names: [".casm"] },
  project: { description: "a CASM project", machine: "candle", names: [PROJECT_FILE] },
  script: {
    description: "a JavaScript or TypeScript script",
    machine: "candle",
    names: [".js", ".mjs", ".ts", ".mts"],
  },
  gesb: { description: "a Game Event Script program", machine: "ges", names: [".gesb"], magic: "GESB" },
  ges: { description: "a Game Event Script source", machine: "ges", names: [".ges"] },
};

/** How much of a file `kindOfFile` looks at: a magic and the version that follows it. */
export const TELLING_BYTES = 8;

const KINDS = Object.keys(FILE_KINDS) as FileKind[];

/** The kind that a file's name or path claims, in any case. */
export function kindOfName(path: string): FileKind | undefined {
  const name = path.slice(Math.max(path.lastIndexOf("/"), path.lastIndexOf("\\")) + 1).toLowerCase();
  const matches = (known: string): boolean => (known.startsWith(".") ? name.endsWith(known) : name === known);
  return KINDS.find((kind) => FILE_KINDS[kind].names.some(matches));
}

/** The kind of a file that starts with `bytes`: by its magic or, if it has none or a damaged one, by its name. */
export function kindOfFile(path: string, bytes: Uint8Array): FileKind | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, TELLING_BYTES));
  // A source may start with a word such as CANDLE, but the version that follows a real magic has a zero byte.
  const isBinary = start.includes("\0");
  const byMagic = KINDS.find((kind) => {
    const { magic } = FILE_KINDS[kind];
    return isBinary && magic !== undefined && start.startsWith(magic);
  });
  return byMagic ?? kindOfName(path);
}
