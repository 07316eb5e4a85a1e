/** The messages that wait: those that can run, in order, and those that are delayed, by deadline. */
import type { MessageValue } from "../runtime/values.js";
import type { Loaded, Recipient } from "./routes.js";

/** A message with the handlers that it had when it was sent. */
export class Envelope {
  next: Envelope | null = null;
  /** Its number among all that have joined the queue. */
  id = 0;

  constructor(
    readonly message: MessageValue,
    public recipients: readonly Recipient[],
    /** The instance whose initialization sent it, or that it initializes. */
    readonly owner: Loaded | undefined,
    readonly isInitialization: boolean,
  ) {}
}

export interface Timer {
  readonly id: number;
  readonly deadline: bigint;
  readonly publish: boolean;
  readonly envelope: Envelope;
  readonly sender: Loaded | undefined;
}

function isEarlier(a: Timer, b: Timer): boolean {
  return a.deadline === b.deadline ? a.id < b.id : a.deadline < b.deadline;
}

export class Queue {
  /** The number of messages that can run. */
  length = 0;
  lastId = 0;
  /** A binary heap, with the earliest first. */
  timers: Timer[] = [];
  private first: Envelope | null = null;
  private last: Envelope | null = null;

  push(envelope: Envelope): void {
    envelope.id ||= ++this.lastId;
    if (this.last === null) this.first = envelope;
    else this.last.next = envelope;
    this.last = envelope;
    this.length++;
  }

  /** The queue must not be empty. */
  shift(): Envelope {
    const envelope = this.first!;
    this.first = envelope.next;
    envelope.next = null;
    if (--this.length === 0) this.last = null;
    return envelope;
  }

  addTimer(timer: Timer): void {
    const { timers } = this;
    let at = timers.length;
    for (; at > 0 && isEarlier(timer, timers[(at - 1) >> 1]!); at = (at - 1) >> 1) timers[at] = timers[(at - 1) >> 1]!;
    timers[at] = timer;
  }

  /** Takes the earliest timer, if it is due. */
  takeDue(now: bigint): Timer | undefined {
    const { timers } = this;
    const due = timers[0];
    if (!due || due.deadline > now) return undefined;
    const moved = timers.pop()!;
    if (moved === due) return due;
    let at = 0;
    for (let child = 1; child < timers.length; child = 2 * at + 1) {
      if (child + 1 < timers.length && isEarlier(timers[child + 1]!, timers[child]!)) child++;
      if (!isEarlier(timers[child]!, moved)) break;
      timers[at] = timers[child]!;
      at = child;
    }
    timers[at] = moved;
    return due;
  }

  /** Drops what the failed instances' initializations sent, and all that waits for them alone. Gives the timers dropped. */
  cancel(hasFailed: (instance: Loaded | undefined) => boolean): Timer[] {
    const survives = (envelope: Envelope, publish: boolean): boolean => {
      if (envelope.recipients.some(({ instance }) => hasFailed(instance))) {
        envelope.recipients = envelope.recipients.filter(({ instance }) => !hasFailed(instance));
      }
      return !hasFailed(envelope.owner) && (publish || envelope.recipients.length > 0);
    };
    for (let left = this.length; left > 0; left--) {
      const envelope = this.shift();
      if (survives(envelope, false)) this.push(envelope);
    }
    return this.dropTimers((timer) => !survives(timer.envelope, timer.publish));
  }

  /** Gives those that it dropped, earliest first. */
  dropTimers(isDropped: (timer: Timer) => boolean): Timer[] {
    const dropped: Timer[] = [];
    // A sorted array is a heap too.
    const timers = this.timers.sort((a, b) => (isEarlier(a, b) ? -1 : 1));
    this.timers = [];
    for (const timer of timers) (isDropped(timer) ? dropped : this.timers).push(timer);
    return dropped;
  }

  /** The messages that can run. */
  *[Symbol.iterator](): Iterator<Envelope> {
    for (let envelope = this.first; envelope; envelope = envelope.next) yield envelope;
  }
}
