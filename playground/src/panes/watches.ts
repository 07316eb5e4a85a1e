import { byId } from "../dom.js";
import { MAX_WATCHES } from "../limits.js";

/** The expressions that are evaluated at each pause. They last until the page closes. */
export class Watches {
  private readonly expressions = new Set<string>();

  constructor(private readonly onChange: () => void) {
    const field = byId<HTMLInputElement>("watch");
    field.form!.addEventListener("submit", (event) => {
      event.preventDefault();
      if (field.value.trim()) this.expressions.add(field.value.trim());
      if (this.expressions.size > MAX_WATCHES) this.expressions.delete(this.all[0]!);
      field.value = "";
      onChange();
    });
  }

  get all(): string[] {
    return [...this.expressions];
  }

  remove(expression: string): void {
    this.expressions.delete(expression);
    this.onChange();
    byId("watch").focus();
  }

  clear(): void {
    this.expressions.clear();
  }
}
