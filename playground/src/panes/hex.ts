import type { ByteRange } from "wickvm/gesb";
import { el, fill, span } from "../dom.js";
import type { Report } from "../languages/report.js";
import { hexDigits } from "../text.js";
import { pager } from "./pager.js";

/** The bytes in a row at phone width. */
const HALF_ROW = 8;
const ROW = 16;
const PAGE = 16 * ROW;
const ROWS_OF_CONTEXT = 4;

export function covers(range: ByteRange | undefined, offset: number): boolean {
  return range !== undefined && offset >= range.offset && offset < range.offset + range.size;
}

/** Neighbouring regions get hues that are far apart. */
export function hueOf(region: number): string {
  return `--hue: ${(250 + region * 137.5) % 360}`;
}

/** A page of a file's bytes, tinted by region, with those at fault marked. */
export class HexView {
  readonly element = el("div", { class: "hex" });
  private readonly narrow = matchMedia("(max-width: 760px)");
  private wanted = 0;

  constructor(private readonly report: Report) {}

  /** Shows the byte at `offset`, with a few rows before it. The page itself stays where it is. */
  async showAround(offset: number): Promise<void> {
    await this.show(offset < PAGE - ROWS_OF_CONTEXT * ROW ? 0 : offset - ROWS_OF_CONTEXT * ROW);
    const { element } = this;
    const row = this.rowHolding(offset)?.getBoundingClientRect();
    const hidden = row && row.bottom - element.getBoundingClientRect().bottom;
    if (hidden && hidden > 0) element.scrollTop = hidden + row.height;
  }

  /** Scrolls the page to the bytes, and brings the row that holds `offset` into view. */
  async visit(offset: number, withContext: boolean): Promise<void> {
    await (withContext ? this.showAround(offset) : this.show(offset));
    this.element.parentElement!.scrollIntoView({ block: "nearest" });
    this.rowHolding(offset)?.scrollIntoView({ block: "nearest" });
  }

  private get width(): number {
    return this.narrow.matches ? HALF_ROW : ROW;
  }

  private rowHolding(offset: number): Element | null {
    return this.element.querySelector(`[data-start="${offset - (offset % this.width)}"]`);
  }

  private async show(offset: number): Promise<void> {
    const { content, fault } = this.report;
    const start = offset - (offset % ROW);
    this.wanted = start;
    const bytes = new Uint8Array(await content.slice(start, start + PAGE).arrayBuffer());
    if (start !== this.wanted) return;
    // A file that ends too soon is at fault just past its last byte.
    const missing = covers(fault?.range, content.size) && bytes.length < PAGE;
    const all = missing ? [...bytes, undefined] : [...bytes];
    const { width } = this;
    const rows = Array.from({ length: Math.ceil(all.length / width) }, (_, row) =>
      this.row(start + row * width, all.slice(row * width, (row + 1) * width), width),
    );
    const go = (to: number): void => void this.show(to);
    fill(
      this.element,
      pager({ key: "bytes", label: "First byte", start, size: PAGE, total: content.size, go }),
      rows.length > 0 ? el("div", { class: "hex-rows" }, ...rows) : el("p", { class: "empty" }, "The file is empty."),
    );
    this.element.scrollTop = 0;
  }

  private row(start: number, bytes: (number | undefined)[], width: number): HTMLElement {
    const { regions, fault } = this.report;
    const digits = bytes.map((byte, index) => {
      const offset = start + index;
      const region = regions.findIndex((candidate) => covers(candidate, offset));
      const title = [`Offset ${offset}`, byte === undefined ? "past the end" : regions[region]?.name].filter(Boolean);
      const attributes = {
        title: title.join(", "),
        style: region >= 0 && hueOf(region),
        class: region >= 0 && "tinted",
      };
      return el(
        covers(fault?.range, offset) ? "mark" : "span",
        attributes,
        byte === undefined ? "··" : hexDigits(byte, 2),
      );
    });
    const characters = bytes.map((byte = 32) => (byte >= 32 && byte < 127 ? String.fromCharCode(byte) : "·"));
    return el(
      "div",
      { "data-start": `${start}` },
      span("offset", `${start}`.padStart(`${this.report.content.size}`.length)),
      el("span", { class: "bytes", style: `--width: ${width}` }, ...digits),
      span("muted", characters.join("")),
    );
  }
}
