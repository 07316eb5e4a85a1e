/** What a host is configured with, and what it reports. */
import type { Diagnostic, Place } from "../runtime/errors.js";
import type { LimitName, Limits } from "../runtime/limits.js";
import type { ExternalType } from "./external.js";
import type { Extensions } from "./link.js";
import type { Arguments, Message } from "./plain.js";
import type { Instance } from "./routes.js";

export interface HostOptions {
  /** Makes random draws repeatable. Bytes are folded into a seed. By default the platform's entropy is used. */
  readonly seed?: number | bigint | Uint8Array | undefined;
  /** For tests: numbers that are drawn before the generator is used, each moved to within the bounds asked for. */
  readonly randomSequence?: readonly number[] | undefined;
  readonly limits?: Partial<Limits> | undefined;
  readonly extensions?: Extensions | undefined;
  readonly externalTypes?: readonly ExternalType[] | undefined;
  /** Is given each published message. Returning `false` refuses it. */
  readonly publish?: ((message: Message) => unknown) | undefined;
  readonly observer?: Observer | undefined;
  /** Microseconds since any fixed moment. It must never go back. */
  readonly clock?: (() => number | bigint) | undefined;
  /** `false` only interprets, and `"eager"` compiles everything at once. By default, what runs often is compiled. */
  readonly jit?: boolean | "eager" | undefined;
  /** Counts how often each instruction runs, in `Instance.profile`. Everything is then interpreted. */
  readonly profile?: boolean | undefined;
}

/** Hears all that a host does. Its methods must not throw. */
export interface Observer {
  /**
   * `accepted` is false if no handler takes the message, or the queue is full. `id` numbers the messages that join the
   * queue, from 1, and comes again when each is dispatched. It is 0 for one that is refused or delayed.
   */
  emitted?(message: Message, accepted: boolean, id: number): void;
  published?(message: Message, result: PublishResult): void;
  /** A delayed message was accepted. `deadline` is on the host's clock. */
  scheduled?(
    message: Message,
    timer: { readonly id: number; readonly deadline: bigint; readonly publish: boolean },
  ): void;
  /** A delayed message was dropped, by `cancelDelayed` or because the initialization that sent it failed. */
  discarded?(id: number): void;
  /** `signature` is that of the handler. */
  dispatchStarted?(message: Message, signature: string, dispatch: Dispatch): void;
  dispatchCompleted?(message: Message, signature: string, dispatch: Dispatch): void;
  limit?(event: LimitEvent): void;
  error?(diagnostic: Diagnostic): void;
}

/** One handler's turn with a message. */
export interface Dispatch {
  /** The message's number, as in `emitted`. */
  readonly id: number;
  /** What the handler has used so far, its callees included. */
  readonly opcodes: number;
  /** For a script's handler, its program and the address of its first instruction. */
  readonly instance: Instance | undefined;
  readonly address: number | undefined;
}

export interface LimitEvent extends Place {
  readonly name: LimitName;
  readonly limit: number;
  readonly message: string;
}

export interface PublishResult {
  readonly localAccepted: boolean;
  /** The host has a `publish` function, and called it. */
  readonly outboundAttempted: boolean;
  readonly outboundAccepted: boolean;
  /** It will be called if the running initialization succeeds. */
  readonly outboundDeferred: boolean;
  readonly anyAccepted: boolean;
}

export interface Counts {
  readonly opcodes: number;
  /** Messages whose handlers have all run. */
  readonly processed: number;
  readonly emitted: number;
  readonly published: number;
}

interface Outcome<State extends string> extends Counts {
  readonly state: State;
  /** The first failure. */
  readonly diagnostic: Diagnostic | undefined;
  /** The limit that stopped the run, or else the first that was only reported. */
  readonly limit: LimitEvent | undefined;
}

/**
 * `completed`: nothing is left. `paused`: the opcode budget is spent. `waiting`: only delayed messages are left.
 * `limit`: a limit stopped the run. `error`: a handler failed, and the others went on.
 */
export type RunResult = Outcome<"completed" | "paused" | "waiting" | "limit" | "error">;

export type StartResult = Outcome<"ready" | "limit" | "error">;

export type Handler = (args: Arguments, message: Message) => void;

export interface HandlerOptions {
  /** Tags that a message must all have. */
  readonly matching?: readonly string[] | undefined;
  /** Tags of which it must have none. */
  readonly without?: readonly string[] | undefined;
  /** Higher runs first. Handlers of equal priority run in the order in which they were added. */
  readonly priority?: number | undefined;
}

export interface Subscription {
  readonly isSubscribed: boolean;
  /** Messages that are already waiting still reach the handler. False if it had been done before. */
  unsubscribe(): boolean;
}
