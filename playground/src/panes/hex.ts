import type { ByteRange } from "wickvm/gesb";
import { el, fill, span } from "../dom.js";
import { hexDigits } from "../text.js";
import type { Report } from "../worker/open-file.js";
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

  /** With a few rows before it. */
  showAround(offset: number): Promise<void> {
    return this.show(offset < PAGE - ROWS_OF_CONTEXT * ROW ? 0 : offset - ROWS_OF_CONTEXT * ROW);
  }

  async show(offset: number): Promise<void> {
    const { content, fault } = this.report;
    const start = offset - (offset % ROW);
    this.wanted = start;
    const bytes = new Uint8Array(await content.slice(start, start + PAGE).arrayBuffer());
    if (start !== this.wanted) return;
    // A file that ends too soon is at fault just past its last byte.
    const missing = covers(fault?.range, content.size) && bytes.length < PAGE;
    const all = missing ? [...bytes, undefined] : [...bytes];
    const width = this.narrow.matches ? HALF_ROW : ROW;
    const rows = Array.from({ length: Math.ceil(all.length / width) }, (_, row) =>
      this.row(start + row * width, all.slice(row * width, (row + 1) * width), width),
    );
    const go = (to: number): void => void this.show(to);
    fill(
      this.element,
      pager({ key: "bytes", label: "First byte", start, size: PAGE, total: content.size, go }),
      rows.length > 0 ? el("div", { class: "hex-rows" }, ...rows) : el("p", { class: "empty" }, "The file is empty."),
    );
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
      {},
      span("offset", `${start}`.padStart(`${this.report.content.size}`.length)),
      el("span", { class: "bytes", style: `--width: ${width}` }, ...digits),
      span("muted", characters.join("")),
    );
  }
}
