/** One run of a program in any language, as the page drives it and is told of it. */
import type { ErrorBreaks, Granularity, NumberedCollection } from "wickvm/debug";

export interface RunOptions {
  readonly debug: boolean;
  /** If it is empty, the user is asked for each line. */
  readonly stdin: string;
  readonly args: readonly string[];
}

/** `enter` is the first motion of a session with no breakpoints: it pauses at the start of the user's own code. */
export type Motion = "enter" | "continue" | "stepIn" | "stepOver" | "stepOut";

/** One frame of a stack. One with neither a line nor an address has no code to show. */
export interface Frame {
  readonly name: string;
  /** In the editor's text. */
  readonly line?: number | undefined;
  readonly column?: number | undefined;
  readonly address?: number | undefined;
  /** Its code has been edited away since the program was built. */
  readonly gone?: boolean;
}

export interface Failure {
  readonly type: string;
  readonly message: string;
  readonly hint?: string | undefined;
  /** Innermost first, as all frames are. */
  readonly trace: readonly Frame[];
}

export interface Pause {
  readonly kind: "paused";
  readonly reason: "breakpoint" | "step" | "pause" | "error";
  readonly frames: readonly Frame[];
  readonly raised?: Failure | undefined;
}

export type Outcome =
  | Pause
  | { readonly kind: "exited"; readonly status: number }
  | { readonly kind: "failed"; readonly failure: Failure }
  | { readonly kind: "stopped"; readonly frames: readonly Frame[] }
  /** The source has errors. */
  | { readonly kind: "unbuilt" };

/** Where the debugger is to pause. */
export interface Pauses {
  readonly lines: readonly number[];
  readonly addresses: readonly number[];
  readonly errors: ErrorBreaks;
}

/** One page of a list of values. A path names the same list from one pause to the next. */
export interface Rows {
  readonly path: string;
  readonly start: number;
  readonly total: number;
  readonly rows: readonly Row[];
}

export interface Row {
  readonly path: string;
  readonly name: string;
  /** A second name, shown small, such as the number of a named register. */
  readonly alias?: string | undefined;
  /** Picks the colour of `text`. */
  readonly type: string;
  /** What the row's end says of the value, such as "Array #3". */
  readonly kind: string;
  readonly text: string;
  /** Since the pause before. */
  readonly changed: boolean;
  readonly expandable: boolean;
  /** If it is expanded: its children, or the whole of a long text. */
  readonly content?: Rows | string;
}

export interface Inspection {
  /** A row for each expression. One that has no value has the type `fault`, and the reason as its text. */
  readonly watches: readonly Row[];
  readonly locals: Rows;
  readonly globals: Rows;
  /** Missing if the language does not show it. */
  readonly heap: Rows | undefined;
  /** The latest first. */
  readonly collections: readonly NumberedCollection[];
}

/** The path of each list that is open, with the index at which its page starts. */
export type Expanded = ReadonlyMap<string, number>;

export interface Debugging {
  pause(): void;
  /** Gives the lines at which the breakpoints on lines came to rest. */
  configure(pauses: Pauses): number[];
  /** `frame` is an index into the frames of the pause. Gives nothing if the program has gone on. */
  inspect(frame: number, expanded: Expanded, watches: readonly string[]): Inspection | undefined;
}

export interface Run {
  readonly fuelUsed: number;
  /** Present if `RunOptions.debug` was set. */
  readonly debugging: Debugging | undefined;
  /** Without the debugger, every motion runs to the end. It must let the worker's other messages through meanwhile. */
  move(motion: Motion, by: Granularity): Promise<Outcome>;
  /** Makes the motion in progress end soon, as `stopped`. */
  stop(): void;
}

export function hasCode({ line, address }: Frame): boolean {
  return line !== undefined || address !== undefined;
}
