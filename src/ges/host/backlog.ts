/**
 * Enforces `maxQueuedBytes`. Messages are all that outlives a handler, so this bounds a host's memory. Those that can
 * run share the limit. Each program's delayed messages have it for themselves, as they may never go away.
 */
import { addTo } from "../format/collections.js";
import { LimitError } from "../runtime/limits.js";
import { holdsMoreThan } from "../runtime/sizes.js";
import type { Envelope, Queue } from "./queue.js";
import type { Loaded } from "./routes.js";

/** About the most that one unit of work allocates. */
const BYTES_PER_WORK = 8;
const ENVELOPE_BYTES = 64;
const TIMER_BYTES = 192;

type Sender = Loaded | undefined;

export class Backlog {
  /** At most what handlers have allocated since the messages were last measured. */
  private unmeasuredBytes = 0;
  /** How many messages could run when they were last found to hold too much. Zero if they did not. */
  private overfullLength = 0;
  /** For each sender whose delayed messages hold too much, how many must go before they are measured again. */
  private readonly overfullSenders = new Map<Sender, number>();

  constructor(
    private readonly queue: Queue,
    private readonly limit: number,
  ) {}

  checkInstant(): void {
    if (this.overfullLength > 0) this.refuse();
  }

  checkDelayed(sender: Sender): void {
    if (this.overfullSenders.has(sender)) this.refuse();
  }

  private refuse(): never {
    throw new LimitError("MaxQueuedBytes", this.limit);
  }

  /** One of the sender's delayed messages has come due or been dropped. */
  noteGone(sender: Sender): void {
    const left = this.overfullSenders.get(sender);
    if (left === undefined) return;
    this.overfullSenders.set(sender, left - 1);
    if (left <= 1) this.measure();
  }

  /**
   * Measures whenever handlers may have allocated half the limit, so that measuring costs no more than the allocating
   * did, and when half of a queue that held too much has gone.
   */
  noteHandled(work: number): void {
    this.unmeasuredBytes += work * BYTES_PER_WORK;
    const hasHalved = this.overfullLength > 0 && this.queue.length * 2 <= this.overfullLength;
    if (hasHalved || this.unmeasuredBytes * 2 > this.limit) this.measure();
  }

  private measure(): void {
    const { queue } = this;
    this.unmeasuredBytes = 0;
    this.overfullLength = this.isOverfull(queue, queue.length * ENVELOPE_BYTES) ? queue.length : 0;
    this.overfullSenders.clear();
    const bySender = new Map<Sender, Envelope[]>();
    for (const { sender, envelope } of queue.timers) addTo(bySender, sender, envelope);
    for (const [sender, envelopes] of bySender) {
      const { length } = envelopes;
      if (this.isOverfull(envelopes, length * TIMER_BYTES)) this.overfullSenders.set(sender, length / 2);
    }
  }

  private isOverfull(envelopes: Iterable<Envelope>, ownBytes: number): boolean {
    return holdsMoreThan(contentsOf(envelopes), this.limit - ownBytes);
  }
}

function* contentsOf(envelopes: Iterable<Envelope>): Iterable<object> {
  for (const { message, recipients } of envelopes) {
    yield message;
    yield recipients;
  }
}
