/**
 * What the compiler tells the debugger about a function's code. Each mark is a variable of the debug information, with
 * a name that no script can declare, and holds over the instructions that it speaks of.
 */

export const MARK_PREFIX = "%";

export const MARKS = {
  /** The code of a module. Its variables that last to the end are the module's own. */
  module: "%module",
  /** A `try` block that has a `catch` clause. */
  catches: "%catches",
  /** A `debugger` statement. */
  pause: "%pause",
  /** In a generator or an async function: the register that holds its frame, which tells one call from another. */
  frame: "%frame",
  /**
   * From the Ret that suspends a function up to where its registers are restored. The name goes on with the frame's
   * state meanwhile, and the register holds what is awaited or yielded.
   */
  awaits: "%awaits ",
  yields: "%yields ",
} as const;
