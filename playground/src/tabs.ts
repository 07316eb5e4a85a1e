import { byId } from "./dom.js";

/** A list of tabs, each named by the id of its panel. The arrow keys move between them. */
export class Tabs<Panel extends string> {
  selected!: Panel;
  private readonly tabs: Map<Panel, HTMLElement>;

  constructor(
    listId: string,
    private readonly onSelect?: () => void,
  ) {
    const list = byId(listId);
    const tabs = [...list.children] as HTMLElement[];
    this.tabs = new Map(tabs.map((tab) => [tab.getAttribute("aria-controls") as Panel, tab]));
    for (const [panel, tab] of this.tabs) {
      tab.id = `${panel}-tab`;
      byId(panel).setAttribute("aria-labelledby", tab.id);
      tab.addEventListener("click", () => this.select(panel));
    }
    list.addEventListener("keydown", (event) => {
      const shown = tabs.filter(({ hidden }) => !hidden);
      const at = shown.indexOf(event.target as HTMLElement);
      const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % shown.length, Home: 0, End: -1 }[event.key];
      if (to === undefined) return;
      event.preventDefault();
      shown.at(to)!.focus();
      shown.at(to)!.click();
    });
    this.show([...this.tabs.keys()][0]!);
  }

  select(panel: Panel): void {
    this.show(panel);
    this.onSelect?.();
  }

  offer(panel: Panel, offered: boolean, title?: string): void {
    const tab = this.tabs.get(panel)!;
    tab.hidden = !offered;
    if (title !== undefined) tab.textContent = title;
  }

  private show(selected: Panel): void {
    this.selected = selected;
    for (const [panel, tab] of this.tabs) {
      tab.ariaSelected = String(panel === selected);
      tab.tabIndex = panel === selected ? 0 : -1;
      byId(panel).hidden = panel !== selected;
    }
  }
}
