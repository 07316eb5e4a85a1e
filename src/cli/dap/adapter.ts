/**
 * The process that the editor talks to. The program runs in another, so nothing that a plugin reads, writes or starts
 * can touch the protocol, and a program that is stuck in a plugin can still be ended.
 */
import { type ChildProcess, fork } from "node:child_process";
import { Writable } from "node:stream";
import { DebugSession, Event, ExitedEvent, OutputEvent, Response, TerminatedEvent } from "@vscode/debugadapter";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { readBytes } from "../../node/files.js";
import { stdout } from "../../node/stdio.js";
import { reportFailure } from "../failure.js";
import { type Numbering, parseLaunch, type Reply, type Request, THREAD_ID } from "./launch.js";

const CAPABILITIES: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsConditionalBreakpoints: true,
  supportsTerminateRequest: true,
  supportsEvaluateForHovers: true,
  supportsClipboardContext: true,
  supportsExceptionInfoRequest: true,
  supportsDelayedStackTraceLoading: true,
  supportsSteppingGranularity: true,
  supportsInstructionBreakpoints: true,
  supportsDisassembleRequest: true,
  exceptionBreakpointFilters: [
    { filter: "all", label: "All errors", description: "Stop at each error, even if it will be caught" },
    { filter: "uncaught", label: "Uncaught errors", default: true },
  ],
};

export function serveEditor(): void {
  const toEditor = new Writable({
    write(chunk: Uint8Array, _encoding, done): void {
      try {
        stdout.writeBytes(chunk);
      } catch (error) {
        reportFailure(error);
        process.exit();
      }
      done();
    },
  });
  const adapter = new Adapter();
  adapter.on("error", ({ body }: Event & { body: string }) => reportFailure(new Error(body)));
  adapter.start(process.stdin, toEditor);
}

class Adapter extends DebugSession {
  private numbering: Numbering = { firstLine: 1, firstColumn: 1 };
  private debuggee: ChildProcess | undefined;
  /** The requests that the debuggee has not answered. */
  private readonly pending = new Map<number, Response>();
  private ended = false;

  /** The editor has gone, or is done. */
  override shutdown(): void {
    this.debuggee?.kill("SIGKILL");
    setImmediate(() => process.exit());
  }

  /** In place of the library's own, which answers every request that it knows of with success. */
  protected override dispatchRequest(request: DebugProtocol.Request): void {
    const response = new Response(request);
    try {
      switch (request.command) {
        case "initialize":
          this.initialize(request.arguments ?? {});
          this.answer(response, CAPABILITIES);
          break;
        case "launch":
          this.launch(request, response);
          break;
        case "attach":
          throw new Error("Wick cannot attach to a running program; use a launch configuration");
        case "threads":
          this.answer(response, { threads: this.ended ? [] : [{ id: THREAD_ID, name: "main" }] });
          break;
        case "terminate":
          this.debuggee?.kill("SIGKILL");
          this.answer(response);
          break;
        case "disconnect":
          this.answer(response);
          this.shutdown();
          break;
        default:
          this.forward(request, response);
      }
    } catch (error) {
      this.refuse(response, (error as Error).message);
    }
  }

  private initialize(args: Partial<DebugProtocol.InitializeRequestArguments>): void {
    if ((args.pathFormat ?? "path") !== "path") throw new Error('Wick supports only the pathFormat "path"');
    this.numbering = { firstLine: Number(args.linesStartAt1 ?? 1), firstColumn: Number(args.columnsStartAt1 ?? 1) };
  }

  private launch(request: Request, response: Response): void {
    if (this.debuggee) throw new Error("This session has already launched a program");
    const launch = parseLaunch(request.arguments);
    const input = launch.stdinFile === undefined ? launch.stdin : readBytes(launch.stdinFile);
    const debuggee = fork(process.argv[1]!, ["dap", "--debuggee"], { cwd: launch.cwd, silent: true });
    this.debuggee = debuggee;
    process.on("exit", () => debuggee.kill("SIGKILL"));
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => this.shutdown());
    // A program need not read all of its input.
    debuggee.stdin!.on("error", () => {}).end(input ?? "");
    for (const category of ["stdout", "stderr"] as const) {
      debuggee[category]!.setEncoding("utf8").on("data", (text) => this.sendEvent(new OutputEvent(text, category)));
    }
    debuggee.on("message", (reply: Reply) => afterOutput(() => this.relay(reply)));
    debuggee.on("error", (error) => this.sendEvent(new OutputEvent(`${error.message}\n`, "console")));
    // Not "close", which would wait for any process that a plugin has left holding the pipes.
    debuggee.on("exit", (status) => afterOutput(() => afterOutput(() => this.end(status))));
    this.forward({ ...request, arguments: { ...launch, ...this.numbering, stdin: undefined } }, response);
  }

  private forward({ seq, command, arguments: args }: Request, response: Response): void {
    if (!this.debuggee) throw new Error(`"${command}" must come after "launch"`);
    if (this.ended) throw new Error("The program has ended");
    this.pending.set(seq, response);
    // Sending fails only if the debuggee has exited, and then `end` answers.
    this.debuggee.send({ seq, command, arguments: args }, () => {});
  }

  private relay(reply: Reply): void {
    if ("event" in reply) {
      this.sendEvent(new Event(reply.event, reply.body));
      return;
    }
    const response = this.pending.get(reply.seq);
    this.pending.delete(reply.seq);
    if (response && reply.error === undefined) this.answer(response, reply.body);
    else if (response) this.refuse(response, reply.error!);
  }

  private end(status: number | null): void {
    this.ended = true;
    for (const response of this.pending.values()) this.refuse(response, "The program has ended");
    this.pending.clear();
    if (status !== null) this.sendEvent(new ExitedEvent(status));
    this.sendEvent(new TerminatedEvent());
  }

  private answer(response: DebugProtocol.Response, body?: object): void {
    response.body = body;
    this.sendResponse(response);
  }

  /** The text is the format itself, since some editors put a variable in by a pattern in which `%` is special. */
  private refuse(response: Response, message: string): void {
    const showUser = response.command === "launch" || response.command === "attach";
    this.sendResponse({ ...response, success: false, message, body: { error: { id: 1, format: message, showUser } } });
  }
}

/** Lets the event loop poll the debuggee's pipes once more, so that what it wrote earlier is reported first. */
function afterOutput(action: () => void): void {
  setImmediate(() => setImmediate(action));
}
