export interface SourceText {
  /** What diagnostics and debug information call the source. */
  readonly name: string;
  readonly text: string;
}

export type Sources = string | SourceText | readonly SourceText[];

export const DEBUG_SECTIONS = ["debugSymbols", "sourceMap", "sourceArchive"] as const;
export type DebugSection = (typeof DEBUG_SECTIONS)[number];

export interface ExternalMember {
  readonly name: string;
  /** As in a source, with or without the colon: `Boolean`, `:Quantity(m)`. */
  readonly type?: string | undefined;
}

/** A type that the host will provide. The compiler needs only its shape. */
export interface ExternalTypeShape {
  readonly name: string;
  readonly fields: readonly ExternalMember[];
  /** The parameters of each constructor. */
  readonly constructors?: readonly (readonly ExternalMember[])[] | undefined;
}

export interface CompileOptions {
  /** Which debug sections the program gets. The default is all of them. */
  readonly debugInfo?: boolean | readonly DebugSection[] | undefined;
  /** The application's own version of the program, from 0 to 2^64 - 1. */
  readonly programVersion?: bigint | undefined;
  readonly externalTypes?: readonly ExternalTypeShape[] | undefined;
}
