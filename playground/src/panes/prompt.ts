import { byId, el, fill, onPress } from "../dom.js";

/** The field in which the user types standard input, or messages. Once a program has asked, it stays, so that one can type ahead. */
export class Prompt {
  private readonly form = byId("prompt");
  private readonly line = byId<HTMLInputElement>("line");

  /** `send` gets `null` for the end of the input. */
  constructor(send: (text: string | null) => void) {
    const { form, line } = this;
    const sendLine = (ending: string): void => {
      send(line.value + ending);
      line.value = "";
    };
    const end = (): void => {
      sendLine("");
      send(null);
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      sendLine("\n");
    });
    onPress("end-input", end);
    line.addEventListener("keydown", (event) => {
      if (!event.ctrlKey || event.key !== "d") return;
      event.preventDefault();
      end();
    });
    // The field would join pasted lines into one.
    line.addEventListener("paste", (event) => {
      const pasted = event.clipboardData!.getData("text").replaceAll("\r\n", "\n");
      const rest = pasted.lastIndexOf("\n") + 1;
      if (rest === 0) return;
      event.preventDefault();
      send(line.value.slice(0, line.selectionStart!) + pasted.slice(0, rest));
      line.value = pasted.slice(rest) + line.value.slice(line.selectionEnd!);
    });
  }

  askFor(what: "line" | "message"): void {
    this.line.ariaLabel = what === "line" ? "Line of input" : "Message";
    this.line.placeholder = what === "line" ? "Type a line of input" : "Name(label: 1)";
    this.suggest([]);
  }

  suggest(texts: readonly string[]): void {
    fill(byId("suggestions"), ...texts.map((value) => el("option", { value })));
  }

  get shown(): boolean {
    return !this.form.hidden;
  }

  show(): void {
    this.form.hidden = false;
    this.line.value = "";
    this.line.focus();
  }

  hide(): void {
    if (this.form.contains(document.activeElement)) byId("output-panel-tab").focus();
    this.form.hidden = true;
  }
}
