import { type Output, OutputBuffer, type Stream } from "./output-buffer.js";
import { type InputState, TypedInput } from "./typed-input.js";

export interface TerminalState {
  /** What was written since the page last asked. */
  readonly output: Output;
  /** The time that the program has run, without the time spent paused or waiting for the user. */
  readonly milliseconds: number;
  readonly input: InputState;
}

/** The console of one run, whatever its language: what it writes, what the user types, and how long it has run. */
export class Terminal {
  private readonly output = new OutputBuffer();
  private readonly typed = new TypedInput();
  private moving = false;
  private milliseconds = 0;
  private countedUntil = 0;

  write(stream: Exclude<Stream, "stdin">, text: string): void {
    this.output.write(stream, text);
  }

  /** Asks the user for text. Gives `null` once the input has ended. */
  read(): Promise<string | null> {
    this.countTime();
    return this.typed.read();
  }

  /** What the user typed. `null` ends the input. */
  answer(text: string | null): void {
    this.countTime();
    this.output.write("stdin", text ?? "");
    this.typed.add(text);
  }

  /** The clock runs until `motion` has settled. */
  async timing<Result>(motion: () => Promise<Result>): Promise<Result> {
    this.countTime();
    this.moving = true;
    try {
      return await motion();
    } finally {
      this.countTime();
      this.moving = false;
    }
  }

  take(): TerminalState {
    this.countTime();
    return { output: this.output.take(), milliseconds: this.milliseconds, input: this.typed.state };
  }

  /** Call this before any change to whether the clock runs. */
  private countTime(): void {
    const now = performance.now();
    if (this.moving && this.typed.state !== "wanted") this.milliseconds += now - this.countedUntil;
    this.countedUntil = now;
  }
}
