/** Outlines on a 16 by 16 grid. */
const PATHS = {
  play: "M4.5 2.8v10.4L13 8Z",
  stop: "M3.5 3.5h9v9h-9Z",
  pause: "M5.5 3v10M10.5 3v10",
  resume: "M3 3v10M6.5 3.3v9.4L13.5 8Z",
  bug: "M5 6.5a3 3 0 0 1 6 0V11a3 3 0 0 1-6 0ZM5 7h6M2 9h3M11 9h3M2.7 4.5 5 6M13.3 4.5 11 6M2.7 13.5 5.2 12M13.3 13.5 10.8 12M6 2l.7 1.7M10 2l-.7 1.7",
  over: "M2 8.5a6 5.5 0 0 1 11.3-1.8M13.7 3.2v3.7H10M8 12.4v.2",
  in: "M8 1.5v8M4.8 6.5 8 9.7l3.2-3.2M8 13.6v.2",
  out: "M8 10V2M4.8 5 8 1.8 11.2 5M8 13.6v.2",
  open: "M2 13V3h4l1.5 2H13v2M2 13l2-6h10.5l-2 6Z",
  download: "M8 2v8M4.8 7 8 10.2 11.2 7M2.5 11v2.5h11V11",
  link: "M6.5 9.5l3-3M7 4.5l1.3-1.3a3.1 3.1 0 0 1 4.5 4.5L11.5 9M9 11.5l-1.3 1.3a3.1 3.1 0 0 1-4.5-4.5L4.5 7",
  theme: "M13.5 9.5A5.8 5.8 0 1 1 6.5 2.5a5 5 0 0 0 7 7Z",
  keyboard: "M1.5 4h13v8.5h-13ZM4.3 7h.1M8 7h.1M11.6 7h.1M5.5 10h5",
  columns: "M2 3h12v10H2ZM8 3v10",
  close: "M4 4l8 8M12 4l-8 8",
  previous: "M10 3.5 5.5 8l4.5 4.5",
  next: "M6 3.5 10.5 8 6 12.5",
} as const;

export type IconName = keyof typeof PATHS;

export function icon(name: IconName): SVGElement {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("class", `icon icon-${name}`);
  svg.ariaHidden = "true";
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", PATHS[name]);
  return svg;
}

/** Gives each element that has a `data-icon` its picture. */
export function drawIcons(): void {
  for (const element of document.querySelectorAll<HTMLElement>("[data-icon]")) {
    element.prepend(icon(element.dataset.icon as IconName));
  }
}
