/** `open` is between requests: the program has asked before, and the input has not ended. */
export type InputState = "closed" | "open" | "wanted";

/** Standard input that the user types while the program runs. What is typed ahead waits here. */
export class TypedInput {
  private asked = false;
  private ended = false;
  private unread = "";
  private wake: (() => void) | undefined;

  get state(): InputState {
    if (this.wake) return "wanted";
    return this.asked && !this.ended ? "open" : "closed";
  }

  /** `null` ends the input. */
  add(text: string | null): void {
    if (text === null) this.ended = true;
    else if (!this.ended) this.unread += text;
    this.wake?.();
    this.wake = undefined;
  }

  open(): void {
    this.asked = true;
  }

  take(): string {
    const text = this.unread;
    this.unread = "";
    return text;
  }

  async read(): Promise<string | null> {
    this.open();
    while (this.unread === "" && !this.ended) {
      await new Promise<void>((resolve) => {
        this.wake = resolve;
      });
    }
    return this.take() || null;
  }
}
