/** Accepts messages: from the host, from scripts, at once or after a delay. */
import type { Services } from "../interpreter/linkage.js";
import { describeThrown, RuntimeFailure } from "../runtime/errors.js";
import { LimitError, type Limits, OBJECT_WORK, spend } from "../runtime/limits.js";
import { MAX_INT64 } from "../runtime/numbers.js";
import type { Random } from "../runtime/random.js";
import type { MessageValue } from "../runtime/values.js";
import { Backlog } from "./backlog.js";
import { Message } from "./plain.js";
import { Envelope, Queue, type Timer } from "./queue.js";
import type { Reporter } from "./reporter.js";
import { type Loaded, type Recipient, Routes } from "./routes.js";
import type { HostOptions, PublishResult } from "./types.js";

const MICROSECONDS_PER_MILLISECOND = 1000;
const MESSAGE_WORK = 3 * OBJECT_WORK;
const TIMER_WORK = 8 * OBJECT_WORK;

function publishResult(
  localAccepted: boolean,
  outboundAttempted: boolean,
  outboundAccepted: boolean,
  outboundDeferred = false,
): PublishResult {
  const anyAccepted = localAccepted || outboundAccepted || outboundDeferred;
  return { localAccepted, outboundAttempted, outboundAccepted, outboundDeferred, anyAccepted };
}

export class Post implements Services {
  readonly routes = new Routes();
  readonly queue = new Queue();
  readonly backlog: Backlog;
  /** The initializations that wait for the host to start. */
  readonly initial: Envelope[] = [];
  /** The instance whose initialization is running. What it sends is held back until it succeeds. */
  initializing: Loaded | undefined = undefined;
  /** Is told whenever a message is accepted. */
  wake: (() => void) | undefined = undefined;
  /** The clock's reading when the host last ran out of work. */
  idleSince: number | bigint | undefined = undefined;
  readonly clock: () => number | bigint;
  private readonly sink: HostOptions["publish"];
  private deferred: { message: MessageValue; localAccepted: boolean }[] = [];
  private readonly hasCapacity: boolean;
  private timerCount = 0;

  constructor(
    readonly random: Random,
    private readonly limits: Limits,
    private readonly reporter: Reporter,
    options: HostOptions,
  ) {
    this.clock = options.clock ?? (() => performance.now() * MICROSECONDS_PER_MILLISECOND);
    this.sink = options.publish;
    this.backlog = new Backlog(this.queue, limits.maxQueuedBytes);
    this.hasCapacity = limits.maxQueuedMessagesPerRun < Infinity;
  }

  get pendingCount(): number {
    return this.queue.length + this.queue.timers.length + this.initial.length;
  }

  get isFull(): boolean {
    return this.hasCapacity && this.pendingCount >= this.limits.maxQueuedMessagesPerRun;
  }

  now(): bigint {
    const now = this.clock();
    return typeof now === "bigint" ? now : BigInt(Math.floor(now));
  }

  accept(envelope: Envelope): void {
    this.queue.push(envelope);
    this.noteWork();
  }

  private noteWork(): void {
    this.idleSince = undefined;
    this.wake?.();
  }

  /** Queues a message that comes from outside any handler. */
  receive(message: MessageValue): boolean {
    return this.enqueue(message, this.routes.recipientsOf(message), undefined);
  }

  /** A full queue drops the message, and fails an initialization that sent it. */
  private enqueue(message: MessageValue, recipients: readonly Recipient[], owner: Loaded | undefined): boolean {
    if (recipients.length === 0) return false;
    if (this.isFull) return this.drop(owner);
    this.accept(new Envelope(message, recipients, owner, false));
    return true;
  }

  private drop(owner: Loaded | undefined): false {
    if (owner) this.refuse();
    this.reporter.reportLimit("MaxQueuedMessagesPerRun", this.limits.maxQueuedMessagesPerRun, false);
    return false;
  }

  private refuse(): never {
    throw new LimitError("MaxQueuedMessagesPerRun", this.limits.maxQueuedMessagesPerRun);
  }

  emit(message: MessageValue): boolean {
    this.reporter.emitted++;
    return this.reporter.hearsEmits ? this.emitObserved(message) : this.emitLocally(message);
  }

  private emitLocally(message: MessageValue): boolean {
    return (
      this.random.fault === undefined && this.enqueue(message, this.routes.recipientsOf(message), this.initializing)
    );
  }

  private emitObserved(message: MessageValue): boolean {
    let accepted = false;
    try {
      accepted = this.emitLocally(message);
    } finally {
      this.observeEmit(message, accepted, accepted ? this.queue.lastId : 0);
    }
    return accepted;
  }

  private observeEmit(message: MessageValue, accepted: boolean, id: number): void {
    this.reporter.notify((observer) => observer.emitted?.(new Message(message), accepted, id));
  }

  publish(message: MessageValue): PublishResult {
    this.reporter.published++;
    if (this.random.fault) return this.observePublish(message, publishResult(false, false, false));
    const localAccepted = this.enqueue(message, this.routes.recipientsOf(message), this.initializing);
    if (!this.initializing) return this.offer(message, localAccepted);
    this.deferred.push({ message, localAccepted });
    return publishResult(localAccepted, false, false, this.sink !== undefined);
  }

  /** Gives a message to the host's `publish` function. If that throws, the message counts as refused. */
  private offer(message: MessageValue, localAccepted: boolean): PublishResult {
    const { sink, reporter } = this;
    let accepted = false;
    try {
      accepted = sink !== undefined && sink(new Message(message)) !== false;
    } catch (thrown) {
      const failure = new RuntimeFailure(
        "publishSinkFailure",
        `Publishing failed: ${describeThrown(thrown)}`,
        undefined,
        thrown,
      );
      reporter.observer?.error?.(reporter.diagnose(failure));
    }
    return this.observePublish(message, publishResult(localAccepted, sink !== undefined, accepted));
  }

  private observePublish(message: MessageValue, result: PublishResult): PublishResult {
    this.reporter.notify((observer) => observer.published?.(new Message(message), result));
    return result;
  }

  post(message: MessageValue, publish: boolean): void {
    this.backlog.checkInstant();
    spend(MESSAGE_WORK);
    if (publish) this.publish(message);
    else this.emit(message);
  }

  schedule(message: MessageValue, publish: boolean, delay: number | bigint): boolean {
    const deadline = delay === 0 ? undefined : this.now() + BigInt(delay);
    if (this.random.fault || (deadline !== undefined && deadline > MAX_INT64)) return false;
    const recipients = this.routes.recipientsOf(message);
    const isHeld = deadline !== undefined && (publish || recipients.length > 0);
    if (this.isFull && (isHeld || recipients.length > 0)) this.refuse();
    if (!isHeld) {
      this.post(message, publish);
      return true;
    }
    const sender = this.reporter.recipient?.instance;
    this.backlog.checkDelayed(sender);
    spend(TIMER_WORK);
    const id = ++this.timerCount;
    this.queue.addTimer({
      id,
      sender,
      deadline,
      publish,
      envelope: new Envelope(message, recipients, this.initializing, false),
    });
    this.noteWork();
    this.reporter[publish ? "published" : "emitted"]++;
    this.reporter.notify((observer) => observer.scheduled?.(new Message(message), { id, deadline, publish }));
    if (!publish) this.observeEmit(message, true, 0);
    return true;
  }

  /** Moves the delayed messages that are due to the end of the queue. */
  promote(): void {
    const now = this.now();
    for (let timer = this.queue.takeDue(now); timer; timer = this.queue.takeDue(now)) {
      const { envelope, publish } = timer;
      const isLocal = envelope.recipients.length > 0;
      if (isLocal) this.queue.push(envelope);
      this.backlog.noteGone(timer.sender);
      if (publish) this.offer(envelope.message, isLocal);
    }
  }

  /** Publishes what initializations that have succeeded held back. */
  commit(): void {
    for (const { message, localAccepted } of this.deferred.splice(0)) this.offer(message, localAccepted);
  }

  /** Forgets all that failed instances sent while they initialized, and all that waits for them. */
  cancel(failed: ReadonlySet<Loaded | undefined>): void {
    this.deferred = [];
    this.discard(this.queue.cancel((instance) => failed.has(instance)));
  }

  /** Drops the delayed messages that an instance has sent, and gives their number. */
  cancelDelayed(instance: Loaded): number {
    const dropped = this.queue.dropTimers(({ sender }) => sender === instance);
    this.discard(dropped);
    this.wake?.();
    return dropped.length;
  }

  private discard(timers: readonly Timer[]): void {
    for (const { id, sender } of timers) {
      this.backlog.noteGone(sender);
      this.reporter.observer?.discarded?.(id);
    }
  }
}
