import { button, el, enable, span } from "../dom.js";
import { icon } from "../icons.js";
import { grouped } from "../text.js";

export interface Paging {
  /** Tells this pager from any other on the page. */
  readonly key: string;
  /** What the number in the field is, such as "First row". */
  readonly label: string;
  readonly start: number;
  readonly size: number;
  readonly total: number;
  go(start: number): void;
}

/** Buttons for the pages on either side, and a field that goes straight to any place. */
export function pager({ key, label, start, size, total, go }: Paging): HTMLElement | undefined {
  if (total <= size && start === 0) return undefined;
  const goWithin = (wanted: number): void => go(Math.max(0, Math.min(Math.floor(wanted) || 0, total - 1)));
  const turn = (name: "previous" | "next", to: number, possible: boolean): HTMLElement => {
    const attributes = { class: "quiet", "aria-label": `${name} page`, "data-key": `${name} ${key}` };
    const element = button({ ...attributes, click: () => possible && goWithin(to) }, icon(name));
    enable(element, possible);
    return element;
  };
  const field = el("input", {
    value: `${start}`,
    inputmode: "numeric",
    "aria-label": label,
    "data-key": `start ${key}`,
    change: () => goWithin(Number(field.value.replaceAll(",", ""))),
  });
  return el(
    "div",
    { class: "pager" },
    turn("previous", start - size, start > 0),
    field,
    span("muted", `to ${grouped(Math.min(start + size, total) - 1)} of ${grouped(total)}`),
    turn("next", start + size, start + size < total),
  );
}
