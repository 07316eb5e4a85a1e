/** The handlers through which a program prints and sets the exit status. */
import type { Host, Message } from "../../ges/index.js";
import { stdout, writeError } from "../../node/stdio.js";
import type { Library } from "./plugins.js";

const MAX_STATUS = 255;

/** A system call for each line is slow, so after this many lines they are gathered for a moment. */
const UNBUFFERED_LINES = 100;
const LONGEST_DELAY_MILLISECONDS = 25;

export class Console {
  /** What the last `ErrorCode` said. */
  status = 0;
  private lines = 0;
  private nextFlush = 0;

  /** `isShared` is whether plugins may print too, whose lines must not overtake these. */
  constructor(
    private readonly library: Library,
    private readonly isShared: boolean,
  ) {}

  subscribe(host: Host): void {
    host.on("ConsoleOut", (_, message) => this.print(this.lineOf(message)));
    host.on("ConsoleErr", (_, message) => writeError(this.lineOf(message)));
    host.on("ErrorCode", (_, message) => this.setStatus(message));
  }

  private lineOf({ values }: Message): string {
    let line = "";
    for (const value of values) line += typeof value === "string" ? value : this.library.toText(value);
    return `${line}\n`;
  }

  private print(line: string): void {
    stdout.write(line);
    if (!this.isShared && this.lines++ >= UNBUFFERED_LINES && Date.now() < this.nextFlush) return;
    stdout.flush();
    this.nextFlush = Date.now() + LONGEST_DELAY_MILLISECONDS;
  }

  private setStatus({ signature, values }: Message): void {
    const code = values[0] ?? 0;
    const hasShape = signature === "ErrorCode(_)" || signature === "ErrorCode(code)";
    if (!hasShape || !Number.isInteger(code) || code < 0 || code > MAX_STATUS) {
      const message = `ErrorCode takes one whole number from 0 to ${MAX_STATUS}, or nothing, with no label or 'code'`;
      throw new this.library.Fault("cli.errorCodeArgument", message);
    }
    this.status = code;
  }
}
