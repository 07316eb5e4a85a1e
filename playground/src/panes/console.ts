/** Output, input and the list of problems. */
import { button, byId, el, fill, span } from "../dom.js";
import type { Content, Language } from "../languages/language.js";
import type { Failure, Frame } from "../languages/run.js";
import type { Problem } from "../languages/toolchain.js";
import { RUN_KEYS } from "../shortcuts.js";
import { Tabs } from "../tabs.js";
import { excerpt, grouped, LONGEST_MESSAGE } from "../text.js";
import type { TerminalState } from "../worker/terminal.js";
import type { Problems } from "../worker/tools.js";
import { showFailure } from "./failure.js";
import { OutputView } from "./output.js";
import { Prompt } from "./prompt.js";

export interface ConsoleEvents {
  inputEdited(): void;
  /** `null` ends the input. */
  answered(text: string | null): void;
  visitProblem(problem: Problem): void;
  visitFrame(frame: Frame): void;
}

/** The text of elements, by their ids, for a program whose input is lines or is messages. */
const WORDING = {
  lines: {
    "stdin-name": "Standard input",
    "stdin-help": "Leave it empty to type lines while the program runs.",
    "end-input": "End input",
  },
  messages: {
    "stdin-name": "Messages",
    "stdin-help": "One on each line, sent after Main. Leave it empty to send them while the program runs.",
    "end-input": "End",
  },
};

export class ConsolePane {
  readonly output = new OutputView(byId("output"), byId("dropped"), "Output", true);
  private readonly log = new OutputView(byId("log"), byId("log-dropped"), "Messages", false);
  readonly tabs = new Tabs<"output-panel" | "input-panel" | "problems">("console-tabs");
  private readonly stdin = byId<HTMLTextAreaElement>("stdin");
  private readonly args = byId<HTMLInputElement>("args");
  private readonly prompt: Prompt;

  constructor(private readonly events: ConsoleEvents) {
    byId("input-panel").addEventListener("input", () => {
      this.updateBadge();
      events.inputEdited();
    });
    this.prompt = new Prompt(events.answered);
  }

  get input(): Omit<Content, "source"> {
    return { stdin: this.stdin.value, args: this.args.value };
  }

  set input({ stdin, args }: Omit<Content, "source">) {
    this.stdin.value = stdin;
    this.args.value = args;
    this.updateBadge();
  }

  get argumentList(): string[] {
    return Array.from(this.args.value.matchAll(/(?:"[^"]*"?|[^\s"])+/g), ([word]) => word.replaceAll('"', ""));
  }

  /** Clears what the last run left. */
  reset(running: boolean, language: Language): void {
    const { takesMessages } = language;
    for (const [id, text] of Object.entries(WORDING[takesMessages ? "messages" : "lines"])) byId(id).textContent = text;
    this.prompt.askFor(takesMessages ? "message" : "line");
    byId("log-panel").hidden = !takesMessages;
    this.output.clear();
    this.log.clear();
    const more = language.debugger ? " Click a line number to set a breakpoint for Debug." : "";
    if (!running) this.output.setHint(`Press Run or ${RUN_KEYS}.${more}`);
    this.log.setHint("Each message is listed here as a handler gets it.");
    this.showFailure(undefined);
    this.tabs.select("output-panel");
  }

  showProgress({ output, log, suggestions, input }: TerminalState): void {
    this.output.append(output);
    this.log.append(log);
    if (suggestions) this.prompt.suggest(suggestions);
    this.showPrompt(input !== "closed");
  }

  showFailure(failure: Failure | undefined): void {
    showFailure(byId("failure"), failure, this.events.visitFrame);
  }

  showPrompt(shown: boolean): void {
    if (!shown) this.prompt.hide();
    else if (!this.prompt.shown) {
      this.tabs.select("output-panel");
      this.prompt.show();
    }
  }

  showProblems({ errors, warnings, shown }: Problems): void {
    const total = errors + warnings;
    const badge = byId("problem-count");
    badge.textContent = total > 0 ? grouped(total) : "";
    badge.dataset.severity = errors > 0 ? "error" : "warning";
    fill(
      byId("problems"),
      ...shown.map((problem, index) => this.problem(problem, index)),
      total === 0 && el("p", { class: "empty" }, "No problems."),
      total > shown.length && el("p", { class: "empty" }, `And ${grouped(total - shown.length)} more.`),
    );
  }

  private problem(problem: Problem, index: number): HTMLElement {
    const { severity, message, hint, code, line, column } = problem;
    return button(
      { class: `problem ${severity}`, "data-key": `${index}`, click: () => this.events.visitProblem(problem) },
      span("severity", severity),
      span("message", excerpt(message, LONGEST_MESSAGE), hint && el("small", {}, excerpt(hint, LONGEST_MESSAGE))),
      span("place", line !== undefined && `line ${line}:${column}`, el("small", {}, code)),
    );
  }

  private updateBadge(): void {
    byId("input-badge").hidden = !this.stdin.value && !this.args.value;
  }
}
