/** The process that runs the program. It gets requests from the adapter over Node's IPC channel. */
import { Debugger } from "../../candle/debug/index.js";
import { type Vm, WickError } from "../../candle/vm/index.js";
import { describeFailure, flushOutput, Refusal, reportFailure } from "../failure.js";
import { launchProgram } from "../launch/launcher.js";
import type { Launch, Numbering, Reply, Request } from "./launch.js";
import { type Handlers, Session } from "./session.js";
import { Sources } from "./sources.js";

export function serveAdapter(): void {
  if (!process.send) throw new Error("--debuggee is only for the adapter's own use");
  const send = process.send.bind(process);
  // A plugin that finds a channel may take it for its own.
  delete process.send;
  const debuggee = new Debuggee((reply) => new Promise((resolve) => send(reply, () => resolve())));
  process.on("message", (request: Request) => debuggee.receive(request)).on("disconnect", () => process.exit());
  process.on("uncaughtException", (error) => debuggee.fail(error)).on("exit", flushOutput);
}

class Debuggee {
  private handlers: Handlers = {};
  /** Requests are answered in order, although a launch takes time. */
  private queue = Promise.resolve();
  /** Set for a script, whose errors are reported as `wick run` does: with the line at fault. */
  private describeScriptError: ((error: WickError) => string) | undefined;

  constructor(private readonly send: (reply: Reply) => Promise<void>) {}

  receive(request: Request): void {
    this.queue = this.queue.then(() => this.answer(request));
  }

  fail(error: unknown): never {
    const isOfProgram = error instanceof WickError && !(error.cause instanceof Refusal);
    reportFailure(error, isOfProgram ? this.describeScriptError?.(error) : undefined);
    process.exit();
  }

  private async answer({ seq, command, arguments: args }: Request): Promise<void> {
    if (command === "launch") return this.launch(seq, args);
    let next: (() => Promise<void>) | undefined;
    let reply: Reply;
    try {
      if (!Object.hasOwn(this.handlers, command)) throw new Error(`"${command}" is not supported`);
      const body = this.handlers[command]!((args ?? {}) as never, (action) => {
        next = action;
      });
      reply = { seq, body };
    } catch (error) {
      reply = { seq, error: (error as Error).message };
    }
    await this.send(reply);
    next?.().catch((error) => this.fail(error));
  }

  private async launch(seq: number, launch: Launch & Numbering): Promise<void> {
    try {
      await this.prepare(launch);
    } catch (error) {
      await this.send({
        seq,
        error: describeFailure(error)
          .replace(/^error: (?!.*\n.)/, "")
          .trimEnd(),
      });
      process.exit(1);
    }
    await this.send({ seq });
    await this.send({ event: "initialized" });
  }

  private async prepare(launch: Launch & Numbering): Promise<void> {
    const { maxMemory, collector } = launch;
    const launched = await launchProgram(launch, (error) => this.fail(error));
    const { file } = launched;
    const debugInfo = await file.debugInfo();
    if (launched.isScript) {
      const { describeScriptError } = await import("../run/script-errors.js");
      this.describeScriptError = (error) => describeScriptError(error, debugInfo, false);
    }
    if (launch.noDebug) {
      const vm = launched.load({ debugInfo }).createVm({ maxMemory });
      launched.attach(vm);
      this.handlers = withoutDebugging(vm);
      return;
    }
    const sources = new Sources(launch, file.bytes, debugInfo);
    const languages = launched.isScript ? [(await import("../../js/debug/index.js")).JAVASCRIPT] : [];
    const target = new Debugger(launched.load({ debugInfo: sources.info }), { maxMemory, collector, languages });
    launched.attach(target.vm);
    if (!debugInfo) {
      const note = `${launch.program} has no matching debug information, so its disassembly is shown.\n`;
      await this.send({ event: "output", body: { category: "console", output: note } });
    }
    this.handlers = new Session(target, sources, launch.stopOnEntry, this.send).handlers;
  }
}

/** The requests of a run without the debugger, at full speed. Editors send their breakpoints all the same. */
function withoutDebugging(vm: Vm): Handlers {
  const ignore = ({ breakpoints = [] }: { breakpoints?: unknown[] }): object => ({
    breakpoints: breakpoints.map(() => ({ verified: false, message: "The program is running without debugging" })),
  });
  return {
    setBreakpoints: ignore,
    setInstructionBreakpoints: ignore,
    setExceptionBreakpoints: () => undefined,
    configurationDone(_args, afterwards): undefined {
      if (vm.state === "ready") afterwards(async () => process.exit(await vm.runAsync()));
    },
  };
}
