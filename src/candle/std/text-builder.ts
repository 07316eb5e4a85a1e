import type { PluginContext } from "../vm/index.js";
import { reserveText } from "./costs.js";

const BATCH = 1024;
const LONG_PIECE = 256;

/**
 * Gathers text within the memory limit. Short pieces are copied together, since a link to one is larger than the
 * piece; long ones are only linked, so that nesting builders does not copy them again and again.
 */
export class TextBuilder {
  length = 0;
  private text = "";
  private batch: string[] = [];

  constructor(private readonly vm: PluginContext) {}

  add(piece: string): void {
    this.length += piece.length;
    if (piece.length >= LONG_PIECE) {
      this.flush();
      this.text += piece;
    } else if (this.batch.push(piece) === BATCH) this.flush();
  }

  finish(): string {
    this.flush();
    return this.text;
  }

  private flush(): void {
    reserveText(this.vm, this.length);
    this.text += this.batch.join("");
    this.batch = [];
  }
}
