/** Shows the failures and limits that a host reports, each with its source line. */
import type { Program } from "../../ges/format/model.js";
import { DEFAULT_LIMITS, type Diagnostic, type LimitEvent, type LimitName, type Place } from "../../ges/index.js";
import { writeError } from "../../node/stdio.js";
import { placeOf, problem, showProblems } from "./failures.js";

/** More than this many would only scroll the first ones away. */
const MAX_SHOWN = 100;

const OWN_OPTIONS: Partial<Record<LimitName, string>> = {
  MaxProcessedEventsPerRun: "--max-messages",
  MaxWorkPerRun: "--max-messages",
  MaxExecutionSteps: "--max-steps",
};

export class Problems {
  private readonly shown = new Set<string>();

  /** `files` has the path of each program, or of its first source. */
  constructor(private readonly files: ReadonlyMap<Program, string>) {}

  get any(): boolean {
    return this.shown.size > 0;
  }

  failure(diagnostic: Diagnostic): void {
    const hint = diagnostic.code.startsWith("link.missing") ? "a plugin can provide it: -p FILE" : undefined;
    this.show(diagnostic.code, diagnostic.message, diagnostic, hint);
  }

  limit(event: LimitEvent): void {
    const name = event.name.replace("M", "m");
    const option = OWN_OPTIONS[event.name] ?? (name in DEFAULT_LIMITS ? `--limit ${name}=N` : undefined);
    this.show("cli.runtimeLimit", event.message, event, option && `raise it with ${option}`);
  }

  /** What goes wrong in a loop is shown once. */
  private show(code: string, cause: string, { program, address, handlerName }: Place, hint?: string): void {
    const file = program && this.files.get(program);
    const key = JSON.stringify([code, cause, file, address]);
    if (this.shown.size >= MAX_SHOWN || this.shown.has(key)) return;
    if (this.any) writeError("\n");
    this.shown.add(key);
    const place = placeOf(program, address);
    const inHandler = program && handlerName ? `, in ${handlerName}` : "";
    const atAddress = !place && address !== undefined ? `, at instruction ${address}` : "";
    showProblems([problem(code, cause + inHandler + atAddress, { file, ...place, hint })]);
  }
}
