/** One run of a Game Event Script program: it gets `Main(args)`, and then each message that the user sends. */
import { Host, type Place, type Program, type RunResult, type StartResult } from "wickvm/ges";
import { CompileError, compile } from "wickvm/ges/compiler";
import { type Binding, BindingKind } from "wickvm/gesb";
import { excerpt, LONGEST_MESSAGE } from "../../text.js";
import type { Terminal } from "../../worker/terminal.js";
import { failureOf } from "../failure.js";
import type { Frame, Outcome, Run, RunOptions } from "../run.js";
import { messageLog, subscribeConsole } from "./console.js";
import { placeOf } from "./listing.js";

/** The clock is read after this many opcodes. */
const OPCODE_BUDGET = 10_000;
/** The worker's other messages get a turn this often, both while the program works and while it waits. */
const SLICE_MILLISECONDS = 15;
const MICROSECONDS_PER_MILLISECOND = 1000;
const MOST_SUGGESTIONS = 200;
/** Of the script that a typed message is put in. */
const CLOSING_LINE = 3;

function handlersOf({ bindings }: Program): Binding[] {
  return bindings.filter(({ kind }) => kind === BindingKind.MessageHandler || kind === BindingKind.MessageNameHandler);
}

/** A message that a handler would take, with its values left for the user to fill in. */
function templateFor({ strings }: Program, { kind, name, argumentNames, requiredTags }: Binding): string {
  const labels = kind === BindingKind.MessageHandler ? Array.from(argumentNames, (label) => strings[label]) : [];
  const tags = Array.from(requiredTags, (tag) => `#${strings[tag]}`).join(", ");
  const values = labels.map((label) => (label === "_" ? "nothing" : `${label}: nothing`)).join(", ");
  return excerpt(`${strings[name]}(${values})${tags && ` with ${tags}`}`);
}

export class GesRun implements Run {
  readonly debugging = undefined;
  /** Counts opcodes. */
  fuelUsed = 0;
  private readonly host: Host;
  /** The messages, besides `Main`, that the program has handlers for. */
  private readonly templates: string[];
  private status = 0;
  private readonly stopping = Promise.withResolvers<undefined>();
  private isStopped = false;

  /** `file` is how the program names the text in the editor. */
  constructor(
    private readonly program: Program,
    private readonly file: string,
    private readonly options: RunOptions,
    private readonly terminal: Terminal,
  ) {
    // Stop can end an endless chain of messages, so there is no need to limit how many come without a wait.
    this.host = new Host({ limits: { maxProcessedEventsPerRun: 0 }, observer: messageLog(terminal) });
    subscribeConsole(this.host, terminal, (status) => {
      this.status = status;
    });
    this.host.load(program);
    const templates = new Set(handlersOf(program).map((handler) => templateFor(program, handler)));
    this.templates = [...templates].filter((it) => !/^(?:Main|initialization|undeliverable)\(/.test(it));
  }

  async move(): Promise<Outcome> {
    const { host, options, terminal } = this;
    const listens = options.stdin === "" && this.templates.length > 0;
    if (listens) terminal.takeMessages(this.templates.slice(0, MOST_SUGGESTIONS));
    let ending = this.outcomeOf(host.start()) ?? (await this.drain(false));
    if (!ending) host.send("Main", { args: options.args });
    ending ??= await this.drain();
    for (const line of options.stdin.split("\n")) ending ??= await this.sendAndDrain(line);
    while (listens && !ending) {
      const text = await Promise.race([terminal.read(), this.stopping.promise]);
      if (text === null) break;
      ending = await this.sendAndDrain(text ?? "");
    }
    return ending ?? { kind: "exited", status: this.status };
  }

  stop(): void {
    this.isStopped = true;
    this.stopping.resolve(undefined);
  }

  private sendAndDrain(text: string): Promise<Outcome | undefined> {
    this.send(text);
    return this.drain();
  }

  /** Each line is what follows `emit` in a script, so it is compiled as one, and can hold any expression. */
  private send(text: string): void {
    for (const line of text.split("\n").filter((it) => !/^\s*(?:$|\/\/)/.test(it))) {
      this.terminal.log("stdin", `> ${excerpt(line, LONGEST_MESSAGE)}\n`);
      try {
        const message = line.replace(/^\s*emit\s/, "");
        this.host.load(compile(`on initialization {\nemit ${message}\n}`, { debugInfo: false }));
      } catch (error) {
        if (!(error instanceof CompileError)) throw error;
        const diagnostic = error.diagnostics[0]!;
        // The closing brace is not the user's.
        const reason = diagnostic.line === CLOSING_LINE ? "The message is not finished" : diagnostic.message;
        const advice = diagnostic.hint ? `; ${diagnostic.hint}` : "";
        this.terminal.log("stderr", `Not sent. ${excerpt(reason + advice, LONGEST_MESSAGE)}\n`);
      }
    }
  }

  /**
   * Handles messages until none is left, with those that are typed meanwhile. Gives an outcome if the run is over. Unless
   * it `waits`, it leaves the delayed ones.
   */
  private async drain(waits = true): Promise<Outcome | undefined> {
    const { host } = this;
    for (let turnEnds = performance.now() + SLICE_MILLISECONDS; !this.isStopped; ) {
      if (waits) this.send(this.terminal.takeTyped());
      const result = host.run(OPCODE_BUDGET);
      const ending = this.outcomeOf(result);
      const isWaiting = result.state === "waiting";
      if (ending || host.isIdle || (isWaiting && !waits)) return ending;
      if (!isWaiting && performance.now() < turnEnds) continue;
      const delay = isWaiting ? (host.nextMessageDelay ?? 0) / MICROSECONDS_PER_MILLISECOND : 0;
      await new Promise((resolve) => setTimeout(resolve, Math.min(delay, SLICE_MILLISECONDS)));
      turnEnds = performance.now() + SLICE_MILLISECONDS;
    }
    return { kind: "stopped", frames: [] };
  }

  /** As for the command, the first failure or limit ends the run. */
  private outcomeOf({ opcodes, diagnostic, limit }: RunResult | StartResult): Outcome | undefined {
    this.fuelUsed += opcodes;
    const fault = diagnostic ?? limit;
    if (!fault) return undefined;
    const type = "code" in fault ? fault.code : `limit.${fault.name}`;
    return { kind: "failed", failure: failureOf({ type, message: fault.message }, this.framesAt(fault)) };
  }

  private framesAt({ program, handlerName, address }: Place): Frame[] {
    if (handlerName === undefined || program !== this.program) return [];
    return [
      { name: excerpt(handlerName), address, ...(address !== undefined && placeOf(program, address, this.file)) },
    ];
  }
}
