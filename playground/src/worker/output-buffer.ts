import { MAX_ERROR_RANGES, MAX_OUTPUT } from "../limits.js";

export type Stream = "stdout" | "stderr" | "stdin";

export interface Output {
  readonly text: string;
  /** The stretches of `text` that are not standard output. */
  readonly ranges: readonly { stream: Stream; from: number; to: number }[];
  /** UTF-16 units that came before `text`, and were not kept. */
  readonly dropped: number;
}

/** Holds the end of what a program has written until the page asks, so that no program can outrun the page. */
export class OutputBuffer {
  private text = "";
  /** Counted from the start of the dropped text. */
  private ranges: { stream: Stream; from: number; to: number }[] = [];
  private dropped = 0;

  write(stream: Stream, text: string): void {
    if (text === "") return;
    if (stream !== "stdout") {
      const from = this.dropped + this.text.length;
      const last = this.ranges.at(-1);
      if (last?.stream === stream && last.to === from) last.to += text.length;
      else this.ranges.push({ stream, from, to: from + text.length });
    }
    this.text += text;
    if (this.text.length > 2 * MAX_OUTPUT) this.trim();
  }

  take(): Output {
    this.trim();
    const { text, dropped } = this;
    const ranges = this.ranges.map((it) => ({ ...it, from: Math.max(0, it.from - dropped), to: it.to - dropped }));
    this.text = "";
    this.ranges = [];
    this.dropped = 0;
    return { text, ranges, dropped };
  }

  private trim(): void {
    const excess = Math.max(0, this.text.length - MAX_OUTPUT);
    this.text = this.text.slice(excess);
    this.dropped += excess;
    this.ranges = this.ranges.slice(-MAX_ERROR_RANGES).filter(({ to }) => to > this.dropped);
  }
}
