/** Takes messages off the queue and runs their handlers, one at a time. */
import { execute } from "../interpreter/execute.js";
import { type Machine, NO_ADDRESS } from "../interpreter/machine.js";
import { addressAfter } from "../interpreter/steps.js";
import { callbackFailure, type Diagnostic } from "../runtime/errors.js";
import { DEFAULT_LIMITS, LimitError, type Limits, type Meter, OBJECT_WORK, useMeter } from "../runtime/limits.js";
import type { MessageValue } from "../runtime/values.js";
import { argumentsOf, Message } from "./plain.js";
import type { Post } from "./post.js";
import type { Envelope } from "./queue.js";
import type { Reporter } from "./reporter.js";
import type { Loaded, Recipient } from "./routes.js";
import type { Counts, RunResult, StartResult } from "./types.js";

/** The most fuel that the machine is given at once, so that it stays a small integer. */
const MAX_SLICE = 2 ** 29;
/** Stands in for unlimited work, from which nothing could be told about how much was done. */
const ENDLESS_WORK = 2 ** 52;

/**
 * One message can have thousands of handlers, so a run also ends after a certain effort. A handler that uses all its
 * opcodes makes an effort of 1, and one that uses all its work this much, as it takes far longer.
 */
const EFFORT_OF_ALL_WORK = 128;
const EFFORT_PER_MESSAGE = 4;

function sliceOf(opcodes: number): number {
  return opcodes < MAX_SLICE ? opcodes | 0 : MAX_SLICE;
}

const NO_COUNTS: Counts = { opcodes: 0, processed: 0, emitted: 0, published: 0 };
export const READY: StartResult = { state: "ready", ...NO_COUNTS, diagnostic: undefined, limit: undefined };

export class Dispatcher {
  /** The message whose handlers are running. */
  active: Envelope | null = null;
  /** The first initializations have succeeded. */
  isReady = false;
  isPumping = false;
  /** A script's opcodes are running, perhaps in a call of the host's code. */
  isInScript = false;
  private nextRecipient = 0;
  /** What `Random.enter` gave for the running handler. */
  private outerScope = 0;
  /** The opcodes that the running handler has used. */
  private steps = 0;
  private effort = 0;
  /** The counts of the running initialization, less those of the current run. */
  private initCounts = NO_COUNTS;
  private readonly meter: Meter;
  private readonly limits: Limits;
  private readonly fullWork: number;
  private readonly maxEffort: number;
  private readonly effortPerStep: number;
  private readonly effortPerWork: number;

  constructor(
    private readonly machine: Machine,
    private readonly post: Post,
    private readonly reporter: Reporter,
  ) {
    this.meter = machine.meter;
    this.limits = machine.meter.limits;
    this.fullWork = Math.min(this.limits.maxWork, ENDLESS_WORK);
    this.effortPerStep = 1 / this.limits.maxExecutionSteps;
    this.effortPerWork = EFFORT_OF_ALL_WORK / this.limits.maxWork;
    this.maxEffort =
      EFFORT_PER_MESSAGE * Math.max(this.limits.maxProcessedEventsPerRun, DEFAULT_LIMITS.maxProcessedEventsPerRun);
  }

  get isIdle(): boolean {
    return this.active === null && this.post.pendingCount === 0;
  }

  /** Runs the initializations of the instances that were loaded first. They succeed or fail together. */
  start(instances: readonly Loaded[]): StartResult {
    const { post, reporter } = this;
    const outer = this.open();
    try {
      let failure: StartResult | undefined;
      while (!failure && post.initial.length > 0) {
        const envelope = post.initial.shift()!;
        this.activate(envelope);
        while (this.active && !reporter.isStopped) this.advance(MAX_SLICE);
        if (this.active) this.failInitialization(undefined);
        if (envelope.owner!.startResult!.state !== "ready") failure = envelope.owner!.startResult;
      }
      const result = { ...(failure ?? READY), ...this.counts(NO_COUNTS), limit: reporter.limit };
      for (const instance of instances) {
        if (!failure) instance.startResult ??= READY;
        else if (instance.startResult !== failure) instance.startResult = { ...failure, ...NO_COUNTS };
      }
      if (failure) {
        post.initial.length = 0;
        this.remove(instances);
      } else {
        this.isReady = true;
        post.commit();
      }
      return result;
    } finally {
      this.close(outer);
    }
  }

  run(budget: number): RunResult {
    const { post, reporter } = this;
    const outer = this.open();
    try {
      while (reporter.opcodes < budget && !reporter.isStopped && (this.active !== null || this.takeMessage())) {
        this.advance(sliceOf(budget - reporter.opcodes));
      }
    } finally {
      this.close(outer);
    }
    const { opcodes, processed, emitted, published, diagnostic, limit } = reporter;
    const isRunnable = this.active !== null || post.queue.length > 0;
    const unhindered = isRunnable ? "paused" : post.queue.timers.length > 0 ? "waiting" : "completed";
    const state = diagnostic ? "error" : reporter.isStopped ? "limit" : unhindered;
    return { state, opcodes, processed, emitted, published, diagnostic, limit };
  }

  private open(): Meter {
    if (this.isPumping) throw new Error("A host cannot be started or run from within its own callbacks");
    this.isPumping = true;
    this.effort = 0;
    this.reporter.reset();
    if (!this.reporter.recipient) this.refill();
    return useMeter(this.meter);
  }

  private close(outer: Meter): void {
    useMeter(outer);
    this.isPumping = false;
    if (this.post.initializing) this.initCounts = this.counts(this.initCounts);
    if (this.post.idleSince === undefined && this.isReady && this.isIdle) this.post.idleSince = this.post.clock();
  }

  private refill(): void {
    this.meter.work = this.fullWork;
    this.meter.loops = this.limits.maxLoopIterations;
  }

  /** The counts of this run, added to some others. */
  private counts(base: Counts, sign = 1): Counts {
    const { opcodes, processed, emitted, published } = this.reporter;
    return {
      opcodes: base.opcodes + sign * opcodes,
      processed: base.processed + sign * processed,
      emitted: base.emitted + sign * emitted,
      published: base.published + sign * published,
    };
  }

  private takeMessage(): boolean {
    const { post, reporter } = this;
    if (post.queue.timers.length > 0) post.promote();
    if (post.queue.length === 0) return false;
    if (reporter.processed >= this.limits.maxProcessedEventsPerRun) {
      reporter.reportLimit("MaxProcessedEventsPerRun", this.limits.maxProcessedEventsPerRun, true);
      return false;
    }
    this.activate(post.queue.shift());
    return true;
  }

  private activate(envelope: Envelope): void {
    this.active = envelope;
    this.nextRecipient = 0;
    if (!envelope.isInitialization) return;
    this.post.initializing = envelope.owner;
    this.initCounts = this.counts(NO_COUNTS, -1);
  }

  /** Runs one handler of the active message, or as much of it as the budget allows. After the last, the message is done. */
  private advance(budget: number): void {
    const { reporter } = this;
    const envelope = this.active!;
    const isNew = reporter.recipient === undefined;
    if (!isNew || this.nextRecipient < envelope.recipients.length) {
      if (isNew && !this.begin(envelope)) return;
      if (reporter.recipient!.routine === undefined) this.end(this.runNative(envelope.message));
      else this.runScript(envelope.message, budget, isNew);
    }
    const isDone = reporter.recipient === undefined && this.nextRecipient >= envelope.recipients.length;
    if (!isDone || this.active === null) return;
    this.active = null;
    reporter.processed++;
    if (envelope.isInitialization) this.completeInitialization(envelope.owner!);
  }

  private completeInitialization(instance: Loaded): void {
    this.post.initializing = undefined;
    instance.startResult = { ...READY, ...this.counts(this.initCounts) };
    if (this.isReady) this.post.commit();
  }

  /** Makes the next handler the running one, unless the run has done too much already. */
  private begin({ message, recipients }: Envelope): boolean {
    const { reporter } = this;
    if (this.effort > this.maxEffort) {
      reporter.reportLimit("MaxWorkPerRun", this.maxEffort, true);
      return false;
    }
    const recipient = recipients[this.nextRecipient++]!;
    reporter.recipient = recipient;
    this.steps = 0;
    this.outerScope = this.post.random.enter();
    if (reporter.hearsDispatches) this.observe("dispatchStarted", message, recipient);
    return true;
  }

  /** Gives the handler's failure, if it has one. */
  private runNative(message: MessageValue): Error | undefined {
    try {
      const { handler } = this.reporter.recipient!;
      handler!(argumentsOf(message), new Message(message));
      return undefined;
    } catch (thrown) {
      return callbackFailure(thrown, "nativeHandlerFailure", `The host's handler for ${message.signature.name}`);
    }
  }

  private observe(
    event: "dispatchStarted" | "dispatchCompleted",
    message: MessageValue,
    { signature, instance, routine }: Recipient,
  ): void {
    const dispatch = { id: this.active!.id, opcodes: this.steps, instance, address: routine?.start };
    this.reporter.notify((observer) => observer[event]?.(new Message(message), signature.id, dispatch));
  }

  private runScript(message: MessageValue, budget: number, isNew: boolean): void {
    const { machine, reporter, limits } = this;
    const slice = Math.min(budget, sliceOf(limits.maxExecutionSteps - this.steps));
    let isFinished = true;
    let failure: unknown;
    machine.fuel = slice;
    this.isInScript = true;
    try {
      const { routine, byName } = reporter.recipient!;
      if (!isNew || machine.call(routine!, byName ? [message] : message.values) === undefined)
        isFinished = execute(machine);
    } catch (thrown) {
      failure = thrown ?? new Error(`${thrown} was thrown`);
    }
    this.isInScript = false;
    this.steps += slice - machine.fuel;
    reporter.opcodes += slice - machine.fuel;
    if (isFinished) this.end(failure);
    else if (this.steps >= limits.maxExecutionSteps) {
      machine.fail(addressAfter(machine.frame!, machine.credit), 0);
      this.end(new LimitError("MaxExecutionSteps", limits.maxExecutionSteps));
    }
  }

  /** Finishes with the running handler. `failure` is what ended it early, if anything. */
  private end(failure: unknown): void {
    const { post, reporter, meter } = this;
    const recipient = reporter.recipient!;
    const scopeFault = post.random.leave(this.outerScope);
    const cause = failure ?? scopeFault;
    const work = this.fullWork - meter.work;
    this.effort += this.steps * this.effortPerStep + work * this.effortPerWork;
    this.refill();
    const diagnostic = cause === undefined ? undefined : this.report(cause);
    reporter.recipient = undefined;
    if (reporter.hearsDispatches) this.observe("dispatchCompleted", this.active!.message, recipient);
    if (cause !== undefined && post.initializing) this.failInitialization(diagnostic);
    post.backlog.noteHandled(work + this.steps * OBJECT_WORK);
  }

  /** Gives the diagnostic, unless the cause is a limit. */
  private report(cause: unknown): Diagnostic | undefined {
    const { machine, reporter } = this;
    const address = machine.address === NO_ADDRESS ? undefined : machine.address;
    machine.abort();
    if (cause instanceof LimitError) {
      reporter.reportLimit(cause.name, cause.limit, true, address);
      return undefined;
    }
    const diagnostic = reporter.diagnose(cause, address);
    reporter.reportFailure(diagnostic);
    return diagnostic;
  }

  /** Without a diagnostic, it was the run's limit that ended the initialization. */
  private failInitialization(diagnostic: Diagnostic | undefined): void {
    const { post, reporter } = this;
    const instance = post.initializing!;
    const counts = this.counts(this.initCounts);
    if (diagnostic) instance.startResult = { state: "error", ...counts, diagnostic, limit: undefined };
    else {
      const { name: _, limit: __, ...place } = reporter.limit!;
      const stopped: Diagnostic = { phase: "runtime", code: "runtime.initializationLimitReached", ...place };
      instance.startResult = { state: "limit", ...counts, diagnostic: stopped, limit: reporter.limit };
    }
    this.active = null;
    post.initializing = undefined;
    if (this.isReady) this.remove([instance]);
  }

  private remove(instances: readonly Loaded[]): void {
    for (const instance of instances) instance.detach();
    this.post.cancel(new Set(instances));
  }
}
