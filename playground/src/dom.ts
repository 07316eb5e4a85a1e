/** The page is built only from elements and text nodes, never from markup, so a program's text stays text. */

export type Child = Node | string | false | undefined;
type Attributes = Record<string, string | boolean | undefined | ((event: Event) => void)>;

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

/** An attribute whose value is a function is a listener for the event of that name. */
export function el<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (typeof value === "string") element.setAttribute(name, value);
    else if (value) element.setAttribute(name, "");
  }
  fill(element, ...children);
  return element;
}

export function button(attributes: Attributes, ...children: Child[]): HTMLButtonElement {
  return el("button", { type: "button", ...attributes }, ...children);
}

export function span(className: string, ...children: Child[]): HTMLElement {
  return el("span", { class: className }, ...children);
}

export function table(headings: readonly string[], rows: readonly HTMLElement[]): HTMLElement {
  const head = el("tr", {}, ...headings.map((heading) => el("th", { scope: "col" }, heading)));
  return el("table", {}, el("thead", {}, head), el("tbody", {}, ...rows));
}

export function cells(...contents: Child[]): HTMLElement[] {
  return contents.map((content) => el("td", {}, content));
}

/** Replaces an element's children. The focus moves to the new element that has the same `data-key` as the old. */
export function fill(parent: HTMLElement, ...children: Child[]): void {
  const focused = document.activeElement as HTMLElement | null;
  const key = parent.contains(focused) ? focused?.dataset.key : undefined;
  parent.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (key !== undefined) parent.querySelector<HTMLElement>(`[data-key="${CSS.escape(key)}"]`)?.focus();
}

/** Unlike `disabled`, this lets a button keep the focus, so that a key can press it again after each step. */
export function enable(element: HTMLElement, enabled: boolean): void {
  element.ariaDisabled = String(!enabled);
}

export function onPress(id: string, action: () => unknown): void {
  const element = byId(id);
  element.addEventListener("click", () => element.ariaDisabled === "true" || action());
}
