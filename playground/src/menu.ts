/** The menu of programs, and the button that resets, deletes or closes the one on show. */
import { byId, el, fill } from "./dom.js";
import { LANGUAGES } from "./languages/index.js";
import type { Language } from "./languages/language.js";
import * as library from "./library.js";

/** Values in the menu that no program's name can equal, since a file's name has no slash. */
const NEW = "/new/";
const FILE = "/file";

export interface MenuEvents {
  open(name: string): void;
  create(language: Language): void;
}

export class Menu {
  private readonly select = byId<HTMLSelectElement>("programs");
  /** The options as last drawn. Drawing them again would close the menu while the user has it open. */
  private drawn = "";

  constructor(events: MenuEvents) {
    this.select.addEventListener("change", () => {
      const { value } = this.select;
      const language = Object.values(LANGUAGES).find(({ id }) => value === NEW + id);
      if (language) events.create(language);
      else events.open(value);
    });
  }

  focus(): void {
    this.select.focus();
  }

  /** `name` is that of what is on show: a program, or a binary file. */
  draw(name: string, isFile: boolean): void {
    const examples = Object.values(LANGUAGES).map(({ title, examples }) => [
      `${title} examples`,
      Array.from(examples.keys(), (it) => [it, library.isSaved(it) ? `${it} (edited)` : it]),
    ]);
    // The program on show stays in the menu even if another tab has deleted it.
    const own = new Set([...library.ownNames(), ...(isFile || library.isExample(name) ? [] : [name])]);
    const fresh = Object.values(LANGUAGES).map(({ id, title }) => [NEW + id, `New ${title} program…`]);
    const groups = Object.entries<string[][]>({
      "Open file": isFile ? [[FILE, name]] : [],
      "Your programs": Array.from(own, (it) => [it, it]),
      ...Object.fromEntries(examples),
      New: fresh,
    }).filter(([, options]) => options.length > 0);
    const option = ([value, label]: string[]): HTMLElement => el("option", { value }, label);
    const drawing = JSON.stringify(groups);
    if (drawing !== this.drawn) {
      fill(this.select, ...groups.map(([label, options]) => el("optgroup", { label }, ...options.map(option))));
    }
    this.drawn = drawing;
    this.select.value = isFile ? FILE : name;
    const discard = byId("discard");
    discard.hidden = !isFile && !library.isSaved(name);
    const action = isFile ? "Close file" : library.isExample(name) ? "Reset" : "Delete";
    if (discard.textContent !== action) discard.textContent = action;
  }
}
