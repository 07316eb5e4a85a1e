import { type Caused, WickError } from "../../source/errors.js";

/** An executable or a plugin was refused. */
export class LoadError extends WickError {
  override name = "LoadError";

  /** `offset` is where in the file the refused field starts. */
  constructor(
    type: string,
    message: string,
    readonly offset?: number,
    options?: Caused,
  ) {
    super(type, message, options);
  }
}
