/** Tells the observer what happens, and keeps the tally of the current run. */
import { type Diagnostic, describeThrown, GesError, type Place } from "../runtime/errors.js";
import { describeLimit, LimitError, type LimitName } from "../runtime/limits.js";
import type { Recipient } from "./routes.js";
import type { LimitEvent, Observer } from "./types.js";

export class Reporter {
  opcodes = 0;
  processed = 0;
  emitted = 0;
  published = 0;
  diagnostic: Diagnostic | undefined = undefined;
  limit: LimitEvent | undefined = undefined;
  /** A limit has ended the run. */
  isStopped = false;
  /** The handler that is running or paused. */
  recipient: Recipient | undefined = undefined;

  readonly hearsEmits: boolean;
  readonly hearsDispatches: boolean;

  constructor(readonly observer: Observer | undefined) {
    this.hearsEmits = observer?.emitted !== undefined;
    this.hearsDispatches = observer?.dispatchStarted !== undefined || observer?.dispatchCompleted !== undefined;
  }

  reset(): void {
    this.opcodes = this.processed = this.emitted = this.published = 0;
    this.diagnostic = this.limit = undefined;
    this.isStopped = false;
  }

  place(address?: number): Place {
    const program = this.recipient?.instance?.program;
    return { programName: program?.moduleName, handlerName: this.recipient?.signature.id, program, address };
  }

  /** Calls the observer. A message too large for it to convert is a limit, not a crash. */
  notify(call: (observer: Observer) => void): void {
    try {
      if (this.observer) call(this.observer);
    } catch (thrown) {
      if (!(thrown instanceof LimitError)) throw thrown;
      this.reportLimit(thrown.name, thrown.limit, false);
    }
  }

  reportLimit(name: LimitName, limit: number, stops: boolean, address?: number): LimitEvent {
    const event = { name, limit, message: describeLimit(name, limit), ...this.place(address) };
    if (stops || !this.limit) this.limit = event;
    this.isStopped ||= stops;
    this.observer?.limit?.(event);
    return event;
  }

  /** The diagnostic for what was thrown. It keeps any names that it already has. */
  diagnose(thrown: unknown, address?: number): Diagnostic {
    const place = this.place(address);
    if (!(thrown instanceof GesError)) {
      return {
        phase: "runtime",
        code: "runtime.unhandledFailure",
        message: describeThrown(thrown),
        cause: thrown,
        ...place,
      };
    }
    const given = thrown.diagnostics[0]!;
    return {
      ...given,
      ...place,
      programName: given.programName ?? place.programName,
      handlerName: given.handlerName ?? place.handlerName,
    };
  }

  reportFailure(diagnostic: Diagnostic): void {
    this.diagnostic ??= diagnostic;
    this.observer?.error?.(diagnostic);
  }
}
