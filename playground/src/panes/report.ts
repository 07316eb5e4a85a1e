/** A binary file: its sections as a picture, its bytes, and its listing or its fault. */
import { button, byId, type Child, cells, el, fill, span, table } from "../dom.js";
import { Viewer } from "../editor/viewer.js";
import { gesbListing } from "../languages/ges/listing-syntax.js";
import type { Fault, Report } from "../languages/report.js";
import { byteSize, grouped } from "../text.js";
import { covers, HexView, hueOf } from "./hex.js";

function card(className: string, heading: string, ...content: Child[]): HTMLElement {
  return el("section", { class: `card ${className}`, "aria-label": heading }, el("h3", {}, heading), ...content);
}

/** Each region's width goes with its size, though none is too thin to see. */
function picture({ regions, fault }: Report, visit: (index: number) => void): HTMLElement {
  const blocks = regions.map((region, index) => {
    const { name, offset, size } = region;
    const faultAt = fault?.range && covers(region, fault.range.offset) && (fault.range.offset - offset) / size;
    return el(
      "div",
      { style: `${hueOf(index)}; flex-grow: ${size}`, title: `${name}, ${byteSize(size)}`, click: () => visit(index) },
      span("label", name),
      typeof faultAt === "number" && el("i", { class: "pin", style: `left: ${faultAt * 100}%` }),
    );
  });
  const label = "The sections of the file, drawn to scale. The table of sections has the same facts.";
  return el("div", { class: "picture", role: "img", "aria-label": label }, ...blocks);
}

function sectionTable({ regions, fault, content }: Report, visit: (index: number) => void): HTMLElement {
  const rows = regions.map((region, index) => {
    const name = button(
      { class: "link", title: "Show its bytes", click: () => visit(index) },
      el("i", { class: "swatch", style: hueOf(index) }),
      region.name,
      region.opaque && el("small", {}, "opaque"),
      fault?.range && covers(region, fault.range.offset) && el("small", { class: "at-fault" }, "error"),
    );
    const share = `${((region.size / content.size) * 100).toFixed(1)}%`;
    return el("tr", {}, ...cells(name, grouped(region.offset), grouped(region.size), share));
  });
  return table(["Section", "Offset", "Bytes", "Share"], rows);
}

function faultBox({ title, message, range }: Fault, hex: HexView): HTMLElement {
  const last = range && range.offset + range.size - 1;
  const place = range && (range.size > 1 ? `bytes ${range.offset} to ${last}` : `byte ${range.offset}`);
  return el(
    "div",
    { class: "failure", role: "alert" },
    el("p", {}, el("strong", {}, `${title}: `), message),
    range && button({ class: "link", click: () => void hex.visit(range.offset, true) }, `Show ${place}`),
  );
}

export class ReportPane {
  private readonly listingCard = card("listing", "Listing");
  private readonly listing = new Viewer(this.listingCard);

  constructor(private readonly onClose: () => void) {}

  show(name: string, report: Report): void {
    const { format, content, regions, facts, listing, fault } = report;
    const hex = new HexView(report);
    const visit = (index: number): void => void hex.visit(regions[index]!.offset, false);
    const heading = el(
      "div",
      { class: "file-heading" },
      el("h2", {}, name),
      span(fault ? "verdict invalid" : "verdict", fault ? "Invalid" : "Valid"),
      button({ click: this.onClose }, "Close file"),
      el("p", {}, [format, byteSize(content.size), ...facts].join(" · ")),
    );
    const sections = regions.length > 0 && card("sections", "Sections", el("div", {}, sectionTable(report, visit)));
    const bytes = card("dump", "Bytes", hex.element);
    fill(
      byId("file"),
      heading,
      fault && faultBox(fault, hex),
      regions.length > 0 && picture(report, visit),
      el(
        "div",
        { class: listing ? "cards with-listing" : "cards" },
        ...(listing ? [sections, this.listingCard, bytes] : [bytes, sections]),
      ),
    );
    this.listing.show(listing ?? { text: "" }, "Listing", gesbListing);
    void hex.showAround(Math.max(0, fault?.range?.offset ?? 0));
  }
}
