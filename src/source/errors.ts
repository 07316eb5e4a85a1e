/** One frame of a program's stack trace. The top level has neither module nor function. */
export interface StackFrame {
  readonly module: string | undefined;
  readonly function: string | undefined;
  /** What the source language calls the function, if its compiler said. Show it in place of `module::function`. */
  readonly displayName?: string | undefined;
  /** The instruction that the frame is at. A native function has none. */
  readonly address: number | undefined;
  /** Known when the program was loaded with debug information. */
  readonly source?: SourcePosition | undefined;
}

/** Lines and columns count from 1. */
export interface SourcePosition {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The same as `ErrorOptions`, which TypeScript has only from ES2022. */
export interface Caused {
  readonly cause?: unknown;
}

/** The root of every error that Wick throws about a program. */
export class WickError extends Error {
  override name = "WickError";
  /** The program's frames that were active, innermost first. */
  trace: readonly StackFrame[] = [];
  /** If the program caught this error and threw it again, the innermost frames where it was first raised. */
  declare origin?: readonly StackFrame[];
  /** What the report adds to the message. */
  declare hint?: string;
  declare cause?: unknown;

  /** `type` is a stable name for the kind of failure, such as `DivisionByZero`. */
  constructor(
    readonly type: string,
    message: string,
    options?: Caused,
  ) {
    super(message, options);
  }

  /** @internal The start of the error's report. */
  heading(): string {
    return `${this.type} Error: ${this.message}`;
  }
}
