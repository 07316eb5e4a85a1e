import { byId, onPress } from "./dom.js";
import { lasting } from "./storage.js";

/** The page follows the system, until the user picks the other theme. */
export function setUpTheme(): void {
  const system = matchMedia("(prefers-color-scheme: dark)");
  const systemTheme = (): string => (system.matches ? "dark" : "light");
  const current = (): string => lasting.get("theme") ?? systemTheme();
  const apply = (): void => {
    document.documentElement.dataset.theme = current();
    byId("theme").ariaPressed = String(current() === "dark");
  };
  onPress("theme", () => {
    const other = current() === "dark" ? "light" : "dark";
    lasting.set("theme", other === systemTheme() ? undefined : other);
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
