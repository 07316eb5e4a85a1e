import { CHARACTER_SIZE, stringSize } from "../../runtime/memory/sizes.js";
import { flatten } from "../../runtime/values/text.js";
import { type Bill, isStringLength } from "./results.js";

/** How many short pieces are copied together. */
const BATCH = 1024;
/** A piece of at least this many UTF-16 units is kept as it is, and not copied with the short ones. */
const LONG_PIECE = 256;

/**
 * Joins text within the memory limit. Short pieces are copied together, since a link to one is larger than the piece;
 * long ones are only linked, so that nesting builders does not copy them again and again.
 */
export class TextBuilder {
  length = 0;
  private text = "";
  /** The latest short pieces, which are still linked, and how many there are. */
  private batch = "";
  private links = 0;

  constructor(private readonly bill: Bill) {}

  /** If the text grows too long, this sets a signal on the machine, and the caller should soon stop adding. */
  add(piece: string): void {
    this.length += piece.length;
    if (piece.length >= LONG_PIECE) {
      if (this.flush()) this.text += piece;
      return;
    }
    this.batch += piece;
    if (++this.links >= BATCH) this.flush();
  }

  /** Adds the text of another builder, without copying a short one. */
  addAll(other: TextBuilder): void {
    if (other.length >= LONG_PIECE) this.add(other.pieces());
    else {
      this.links += other.links;
      this.add(other.text + other.batch);
    }
  }

  /** The text so far, perhaps still in long pieces. */
  pieces(): string {
    this.flush();
    return this.text;
  }

  /** Settles the bill, with a String of the text added to it. Gives the text, or undefined if a signal is set. */
  finish(): string | undefined {
    const { bill } = this;
    if (bill.grow(stringSize(this.length))) isStringLength(bill.machine, this.length);
    bill.steps += this.length;
    return bill.settle() ? flatten(this.text + this.batch) : undefined;
  }

  /** Copies the short pieces together. False means that the text is too long, and that a signal is set. */
  flush(): boolean {
    const { bill } = this;
    if (!bill.fits(this.length * CHARACTER_SIZE) || !isStringLength(bill.machine, this.length)) return false;
    this.text += flatten(this.batch);
    this.batch = "";
    this.links = 0;
    return true;
  }
}
