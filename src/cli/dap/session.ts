/** The requests that control a program under the debugger, and the events that tell where it stopped. */
import type { DebugProtocol as Dap } from "@vscode/debugprotocol";
import { CANDLE } from "../../candle/debug/candle-language.js";
import { TOP_LEVEL_NAME } from "../../candle/debug/describe.js";
import type { Debugger, Stop } from "../../candle/debug/index.js";
import type { StackFrame, WickError } from "../../candle/vm/index.js";
import { setInstructionBreakpoints, setLineBreakpoints } from "./breakpoints.js";
import { type Reply, THREAD_ID } from "./launch.js";
import { addressReference, type Sources } from "./sources.js";
import { Variables } from "./variables.js";

/** Takes what is to be done once the response has been sent. A failure of that ends the program. */
type Afterwards = (action: () => Promise<void>) => void;

/** By command. Each gives the response's body, or throws. */
export type Handlers = Readonly<Record<string, (args: never, afterwards: Afterwards) => object | undefined>>;

export class Session {
  private readonly variables: Variables;
  private started = false;
  private exception: Dap.ExceptionInfoResponse["body"] | undefined;
  /** The run has failed, and is being held so that its frames can be seen. */
  private failure: WickError | undefined;

  readonly handlers: Handlers = {
    setBreakpoints: (args: Dap.SetBreakpointsArguments) => ({
      breakpoints: setLineBreakpoints(this.target, this.sources, args),
    }),
    setInstructionBreakpoints: (args: Dap.SetInstructionBreakpointsArguments) => ({
      breakpoints: setInstructionBreakpoints(this.target, args),
    }),
    setExceptionBreakpoints: ({ filters = [] }: Dap.SetExceptionBreakpointsArguments): undefined => {
      this.target.breakOnErrors = (["all", "uncaught"] as const).find((it) => filters.includes(it)) ?? "none";
    },
    configurationDone: (_args, afterwards): undefined => {
      if (this.started) return;
      this.started = true;
      this.resume(afterwards, () => (this.stopOnEntry ? this.enter() : this.target.continue()));
    },
    continue: (_args, afterwards) => {
      this.resume(afterwards, () => this.target.continue());
      return { allThreadsContinued: true };
    },
    next: this.stepping("stepOver"),
    stepIn: this.stepping("stepIn"),
    stepOut: this.stepping("stepOut"),
    pause: (_args, afterwards): undefined => {
      afterwards(async () => this.target.pause());
    },
    stackTrace: (args: Dap.StackTraceArguments) => this.stackTrace(args),
    scopes: ({ frameId }: Dap.ScopesArguments) => ({ scopes: this.variables.scopes(frameId - 1) }),
    variables: (args: Dap.VariablesArguments) => ({ variables: this.variables.list(args) }),
    evaluate: ({ expression = "", frameId, context }: Dap.EvaluateArguments) =>
      this.variables.evaluate(expression, typeof frameId === "number" ? frameId - 1 : "global", context),
    exceptionInfo: () => {
      if (!this.exception) throw new Error("The program has not stopped at an error");
      return this.exception;
    },
    source: (args: Dap.SourceArguments) => ({ content: this.sources.content(args) }),
    disassemble: (args: Dap.DisassembleArguments) => ({ instructions: this.sources.instructions(args) }),
  };

  constructor(
    private readonly target: Debugger,
    private readonly sources: Sources,
    private readonly stopOnEntry: boolean,
    private readonly send: (reply: Reply) => Promise<void>,
  ) {
    this.variables = new Variables(target);
  }

  private stepping(method: "stepIn" | "stepOver" | "stepOut"): Handlers[string] {
    return ({ granularity }: Dap.NextArguments, afterwards): undefined => {
      this.resume(afterwards, () => this.target[method](granularity === "instruction" ? granularity : "line"));
    };
  }

  /** Goes to the first line, passing over the standard start-up code that a disassembly lists. */
  private async enter(): Promise<Stop> {
    const { target } = this;
    const { startsAtMain } = this.sources;
    for (;;) {
      const stop = await target.stepIn();
      if (!startsAtMain || stop.reason !== "step" || target.frames()[0]!.function !== undefined) return stop;
    }
  }

  private resume(afterwards: Afterwards, move: () => Promise<Stop>): void {
    if (!this.started) throw new Error('The program starts at "configurationDone"');
    if (this.target.running) throw new Error("The program is already running");
    const entering = this.target.vm.state === "ready";
    this.variables.forget();
    this.exception = undefined;
    afterwards(async () => {
      if (this.failure) throw this.failure;
      const stop = await move();
      if (stop.reason === "breakpoint" && stop.conditionError !== undefined) {
        const output = `The breakpoint's condition could not be evaluated: ${stop.conditionError}\n`;
        await this.send({ event: "output", body: { category: "console", output } });
      }
      const body = { ...this.explain(stop, entering), threadId: THREAD_ID, allThreadsStopped: true };
      await this.send({ event: "stopped", body });
    });
  }

  /** Gives the body of the `stopped` event, unless the program has ended. */
  private explain(stop: Stop, entering: boolean): Dap.StoppedEvent["body"] {
    if (stop.reason === "exited") process.exit(stop.status);
    if ("error" in stop) {
      // An unhandled error has left no frames, and has had its stop. The memory limit and a plugin's fault have not.
      if (this.target.breakOnErrors === "none" || this.target.frames().length === 0) throw stop.error;
      this.failure = stop.error;
      return this.stopAtError(stop.error, false, stop.error.heading());
    }
    if (stop.reason === "error") {
      // Candle's types of error are words such as `Type`, where other languages have whole names.
      const name = this.target.language === CANDLE.name ? `${stop.type} Error` : stop.type;
      return this.stopAtError(stop, stop.caught, `${name}: ${stop.message}`);
    }
    return { reason: entering && this.stopOnEntry ? "entry" : stop.reason };
  }

  private stopAtError(
    { type, message }: { type: string; message: string },
    caught: boolean,
    text: string,
  ): Dap.StoppedEvent["body"] {
    this.exception = { exceptionId: type, description: message, breakMode: caught ? "always" : "unhandled" };
    return { reason: "exception", text };
  }

  private stackTrace({ startFrame = 0, levels }: Dap.StackTraceArguments): Dap.StackTraceResponse["body"] {
    const frames = this.target.frames();
    const stackFrames = frames.slice(startFrame, levels ? startFrame + levels : undefined).map(
      (frame, i): Dap.StackFrame => ({
        id: startFrame + i + 1,
        name: frameName(frame),
        ...(frame.source ? this.sources.place(frame.source) : { line: 0, column: 0, presentationHint: "subtle" }),
        ...(frame.address !== undefined && { instructionPointerReference: addressReference(frame.address) }),
      }),
    );
    return { stackFrames, totalFrames: frames.length };
  }
}

function frameName({ module, function: name, address, displayName }: StackFrame): string {
  if (displayName !== undefined) return displayName;
  if (name === undefined) return TOP_LEVEL_NAME;
  return `${module}::${name}${address === undefined ? " (native)" : ""}`;
}
