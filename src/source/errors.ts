/** One frame of a program's stack trace. The top level has neither module nor function. */
export interface StackFrame {
  readonly module: string | undefined;
  readonly function: string | undefined;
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

/** The root of every error that Wick throws about a program. */
export class WickError extends Error {
  override name = "WickError";
  /** The program's frames that were active, innermost first. */
  trace: readonly StackFrame[] = [];

  /** `type` is a stable name for the kind of failure, such as `DivisionByZero`. */
  constructor(
    readonly type: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}
