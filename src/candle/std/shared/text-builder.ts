import { CHARACTER_SIZE, stringSize } from "../../runtime/memory/sizes.js";
import { flatten } from "../../runtime/values/text.js";
import { type Bill, isStringLength } from "./results.js";

/** How many short pieces are copied together. */
const BATCH = 1024;
/** In UTF-16 units. */
const LONG_PIECE = 256;

/**
 * Joins text within the memory limit. Short pieces are copied together, since a link to one is larger than the piece;
 * long ones are only linked, so that nesting builders does not copy them again and again.
 */
export class TextBuilder {
  length = 0;
  private text = "";
  private batch: string[] = [];

  constructor(private readonly bill: Bill) {}

  /** If the text grows too long, this sets a signal on the machine, and the caller should soon stop adding. */
  add(piece: string): void {
    this.length += piece.length;
    if (piece.length >= LONG_PIECE) {
      if (this.flush()) this.text += piece;
    } else if (this.batch.push(piece) === BATCH) this.flush();
  }

  /** The text so far, perhaps still in pieces, to add to another builder. */
  pieces(): string {
    this.flush();
    return this.text;
  }

  /** Settles the bill, with a String of the text added to it. Gives the text, or undefined if a signal is set. */
  finish(): string | undefined {
    const { bill } = this;
    if (bill.grow(stringSize(this.length)) && isStringLength(bill.machine, this.length) && !bill.machine.signal) {
      this.copyBatch();
    }
    bill.steps += this.length;
    return bill.settle() ? flatten(this.text) : undefined;
  }

  private flush(): boolean {
    const { bill } = this;
    const fits = bill.fits(this.length * CHARACTER_SIZE) && isStringLength(bill.machine, this.length);
    if (fits) this.copyBatch();
    return fits;
  }

  private copyBatch(): void {
    this.text += this.batch.join("");
    this.batch = [];
  }
}
