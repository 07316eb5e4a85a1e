import type { Bytes } from "../../bytes/view.js";
import { isHandler } from "../format/binding-kinds.js";
import { BindingKind, type Program } from "../format/model.js";
import type { Linkage } from "../interpreter/linkage.js";
import { Machine } from "../interpreter/machine.js";
import { createCompiler } from "../jit/compiler.js";
import { GesError } from "../runtime/errors.js";
import { LimitError, type Limits, Meter, metered, resolveLimits } from "../runtime/limits.js";
import { INITIALIZATION } from "../runtime/messages.js";
import { Random, type RandomSource } from "../runtime/random.js";
import { EMPTY, MessageValue, Signature, type Tag } from "../runtime/values.js";
import { seedFromEntropy } from "../runtime/xoshiro.js";
import { Composer } from "./composer.js";
import { Dispatcher, READY } from "./dispatcher.js";
import { checkedProgram, type Imports, link, linkFailure } from "./link.js";
import { type Arguments, checkedName, checkedTags, type Message, type Plain, parseSignature } from "./plain.js";
import { Post } from "./post.js";
import { Envelope } from "./queue.js";
import { Reporter } from "./reporter.js";
import type { Instance, Loaded, Recipient } from "./routes.js";
import { logFailure, type Runner, type RunnerOptions, startRunner } from "./runner.js";
import type {
  Handler,
  HandlerOptions,
  HostOptions,
  PublishResult,
  RunResult,
  StartResult,
  Subscription,
} from "./types.js";

const ENTROPY_BYTES = 16;

type Args = Arguments | readonly Plain[];
type Tags = readonly (string | Tag)[];

/** Runs programs, and passes messages among them and the application. Nothing runs except in `start` and `run`. */
export class Host {
  /** With "no limit" as Infinity. */
  readonly limits: Limits;
  /** The stream that scripts draw from. */
  readonly random: RandomSource;
  private readonly imports: Imports;
  private readonly post: Post;
  private readonly dispatcher: Dispatcher;
  private readonly composer: Composer;
  private readonly profiles: boolean;
  private readonly isObserved: boolean;
  /** The instances that were loaded before the start. */
  private readonly firstInstances: Loaded[] = [];
  private started: StartResult | undefined = undefined;

  constructor(options: HostOptions = {}) {
    const { seed = crypto.getRandomValues(new Uint8Array(ENTROPY_BYTES)), externalTypes = [] } = options;
    this.limits = resolveLimits(options.limits);
    this.imports = {
      extensions: options.extensions ?? {},
      externalTypes: new Map(externalTypes.map((type) => [type.name, type])),
    };
    if (this.imports.externalTypes.size < externalTypes.length)
      throw new TypeError("Two external types have the same name");
    const sequence = [...(options.randomSequence ?? EMPTY)];
    const random = new Random(
      seed instanceof Uint8Array ? seedFromEntropy(seed) : seed,
      this.limits.maxRandomScopeDepth,
      sequence,
    );
    const reporter = new Reporter(options.observer);
    const meter = new Meter(this.limits, (name, limit) => reporter.reportLimit(name, limit, false));
    this.random = random;
    this.isObserved = options.observer !== undefined;
    this.profiles = options.profile ?? false;
    this.post = new Post(random, this.limits, reporter, options);
    this.composer = new Composer(this.post.routes);
    const machine = new Machine(meter, this.profiles ? undefined : createCompiler(options.jit ?? true));
    this.dispatcher = new Dispatcher(machine, this.post, reporter);
  }

  /** Whether `start` has succeeded. */
  get isReady(): boolean {
    return this.dispatcher.isReady;
  }

  /** Whether no message is being handled, waiting or delayed. */
  get isIdle(): boolean {
    return this.dispatcher.isIdle;
  }

  /** The messages that wait, delayed ones included. */
  get pendingCount(): number {
    return this.post.pendingCount;
  }

  /** Microseconds until the next delayed message is due, if there is one. */
  get nextMessageDelay(): number | undefined {
    const timer = this.post.queue.timers[0];
    return timer && Math.max(0, Number(timer.deadline - this.post.now()));
  }

  /** Microseconds for which a ready host has had nothing to do, if it has nothing now. */
  get idleDuration(): number | undefined {
    const since = this.post.idleSince;
    if (since === undefined || this.dispatcher.isPumping) return undefined;
    return Math.max(0, Number(this.post.now() - (typeof since === "bigint" ? since : BigInt(Math.floor(since)))));
  }

  /**
   * Adds a program, or the bytes of a `.gesb` file. Its initialization runs at the start or, after that, in its turn.
   * Throws a `GesError`, and changes nothing, if it is invalid or needs what this host lacks.
   */
  load(source: Program | Bytes, { priority = 0 }: Pick<HandlerOptions, "priority"> = {}): Instance {
    const { dispatcher, post } = this;
    if (dispatcher.isInScript || (dispatcher.isPumping && !this.isReady)) {
      throw new Error("A program cannot be loaded while a script or the start is running");
    }
    if (this.started && !this.isReady) throw new Error("A host that failed to start cannot load programs");
    const program = checkedProgram(source);
    const instance: Loaded = {
      program,
      startResult: undefined,
      isAttached: true,
      profile: this.profiles ? new Float64Array(program.code.length) : undefined,
      cancelDelayed: () => post.cancelDelayed(instance),
      detach: () => {
        if (!instance.isAttached) return false;
        instance.isAttached = false;
        for (const recipient of recipients) post.routes.remove(recipient);
        return true;
      },
    };
    const recipients = this.linkHandlers(instance, priority);
    const isInitializer = ({ signature }: Recipient): boolean => signature.name === INITIALIZATION;
    const initializers = recipients.filter(isInitializer);
    if (initializers.length > 0 && post.isFull) {
      throw linkFailure(program, "initializationQueueFull", "The queue has no room for the program's initialization");
    }
    for (const recipient of recipients) if (!isInitializer(recipient)) post.routes.add(recipient);
    if (!this.isReady) this.firstInstances.push(instance);
    else if (initializers.length === 0) instance.startResult = READY;
    if (initializers.length > 0) {
      const message = new MessageValue(new Signature(INITIALIZATION), EMPTY, EMPTY);
      const envelope = new Envelope(message, initializers, instance, true);
      if (this.isReady) post.accept(envelope);
      else post.initial.push(envelope);
    }
    return instance;
  }

  private linkHandlers(instance: Loaded, priority: number): Recipient[] {
    const { program } = instance;
    try {
      // Bindings can share long lists of long names, so even linking has to be bounded.
      return metered(() => {
        const linkage = link(program, this.post, this.imports, this.limits);
        linkage.profile = instance.profile;
        return handlersOf(linkage, instance, priority);
      });
    } catch (thrown) {
      if (!(thrown instanceof LimitError)) throw thrown;
      throw linkFailure(program, "invalidProgram", "The program's signatures are too long to link");
    }
  }

  /** Calls `handler` for messages of one name, such as `"Hit"`, or of one signature, such as `"Hit(target,amount)"`. */
  on(
    pattern: string,
    handler: Handler,
    { matching = EMPTY, without = EMPTY, priority = 0 }: HandlerOptions = {},
  ): Subscription {
    if (typeof handler !== "function") throw new TypeError("A handler must be a function");
    const exact = parseSignature(pattern);
    const recipient: Recipient = {
      signature: exact ?? new Signature(checkedName("message name", pattern, "message")),
      byName: !exact,
      matching: checkedTags(matching),
      without: checkedTags(without),
      priority,
      routine: undefined,
      instance: undefined,
      handler,
    };
    if (recipient.signature.name === INITIALIZATION) throw new TypeError("Only programs have an initialization");
    const subscription = {
      isSubscribed: true,
      unsubscribe: (): boolean => {
        if (!subscription.isSubscribed) return false;
        subscription.isSubscribed = false;
        this.post.routes.remove(recipient);
        return true;
      },
    };
    this.post.routes.add(recipient);
    return subscription;
  }

  /** Runs the initializations of the programs loaded so far. If one fails, all are dropped and the host stays unready. */
  start(): StartResult {
    this.started ??= this.dispatcher.start(this.firstInstances.splice(0));
    return this.started;
  }

  private ensureReady(): void {
    if (this.dispatcher.isReady) return;
    const { diagnostic } = this.start();
    if (diagnostic) throw new GesError([diagnostic]);
  }

  /**
   * Queues a message, and says whether any handler takes it and the queue had room. Starts the host if need be, and
   * throws a `GesError` if that fails. The keys of `args` may be in any order.
   */
  send(name: string | Message, args: Args = EMPTY, tags: Tags = EMPTY): boolean {
    const message = this.composer.compose(name, args, tags);
    if (!this.dispatcher.isPumping) this.ensureReady();
    return this.dispatcher.isReady ? this.post.receive(message) : this.post.emit(message);
  }

  /** Queues a message exactly as it is. False also if the host is not ready. */
  receive(message: Message): boolean {
    return this.isReady && message.name !== INITIALIZATION && this.post.receive(message.inner);
  }

  /** What a script's `emit` does, for handlers and extensions. Unlike `send`, it is counted and observed. */
  emit(name: string | Message, args: Args = EMPTY, tags: Tags = EMPTY): boolean {
    return this.post.emit(this.composer.compose(name, args, tags));
  }

  /** What a script's `publish` does, for handlers and extensions. */
  publish(name: string | Message, args: Args = EMPTY, tags: Tags = EMPTY): PublishResult {
    return this.post.publish(this.composer.compose(name, args, tags));
  }

  /**
   * Handles messages until none can run or a limit is reached. With a budget, it also pauses after that many opcodes,
   * wherever it is. Starts the host as `send` does.
   */
  run(opcodeBudget = Infinity): RunResult {
    if (!(opcodeBudget >= 1)) throw new RangeError("An opcode budget must be at least 1");
    this.ensureReady();
    return this.dispatcher.run(Math.floor(opcodeBudget));
  }

  /** Calls `run` from timers whenever there is work, until the runner is stopped. Starts the host as `send` does. */
  autoRun(options: RunnerOptions = {}): Runner {
    this.ensureReady();
    const onResult = options.onResult ?? (this.isObserved ? undefined : logFailure);
    return startRunner(this.dispatcher, this.post, { ...options, onResult });
  }
}

function handlersOf(linkage: Linkage, instance: Loaded, priority: number): Recipient[] {
  return linkage.program.bindings.filter(isHandler).map((binding) => {
    const byName = binding.kind === BindingKind.MessageNameHandler;
    return {
      signature: linkage.signature(binding),
      byName,
      matching: linkage.texts(binding.requiredTags),
      without: linkage.texts(binding.excludedTags),
      priority,
      routine: linkage.routine(binding.entryAddress, byName ? 1 : binding.argumentNames.length),
      instance,
      handler: undefined,
    };
  });
}
