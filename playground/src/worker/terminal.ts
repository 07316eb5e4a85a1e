import { type Output, OutputBuffer, type Stream } from "./output-buffer.js";
import { type InputState, TypedInput } from "./typed-input.js";

export interface TerminalState {
  /** What was written since the page last asked. */
  readonly output: Output;
  /** The same, for the log of messages. */
  readonly log: Output;
  /** What the user might type. It is given once. */
  readonly suggestions: readonly string[] | undefined;
  /** The time that the program has run, without the time spent paused or waiting for the user. */
  readonly milliseconds: number;
  readonly input: InputState;
}

/** The console of one run, whatever its language: what it writes, what the user types, and how long it has run. */
export class Terminal {
  private readonly output = new OutputBuffer();
  private readonly messageLog = new OutputBuffer();
  private suggestions: readonly string[] | undefined;
  private echoes = true;
  private readonly typed = new TypedInput();
  private moving = false;
  private milliseconds = 0;
  private countedUntil = 0;

  write(stream: Exclude<Stream, "stdin">, text: string): void {
    this.output.write(stream, text);
  }

  log(stream: Stream, text: string): void {
    this.messageLog.write(stream, text);
  }

  /** From now on the user can type at any time, and what is typed is for the program to log. */
  takeMessages(suggestions: readonly string[]): void {
    this.suggestions = suggestions;
    this.echoes = false;
    this.typed.open();
  }

  /** What the user has typed and the program has not read, without waiting. */
  takeTyped(): string {
    return this.typed.take();
  }

  /** Asks the user for text. Gives `null` once the input has ended. */
  read(): Promise<string | null> {
    this.countTime();
    return this.typed.read();
  }

  /** What the user typed. `null` ends the input. */
  answer(text: string | null): void {
    this.countTime();
    if (this.echoes) this.output.write("stdin", text ?? "");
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
    const { suggestions, milliseconds } = this;
    this.suggestions = undefined;
    return {
      output: this.output.take(),
      log: this.messageLog.take(),
      suggestions,
      milliseconds,
      input: this.typed.state,
    };
  }

  /** Call this before any change to whether the clock runs. */
  private countTime(): void {
    const now = performance.now();
    if (this.moving && this.typed.state !== "wanted") this.milliseconds += now - this.countedUntil;
    this.countedUntil = now;
  }
}
