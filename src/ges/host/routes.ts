/** Which handlers get a message. */
import type { Program } from "../format/model.js";
import type { Routine } from "../interpreter/routine.js";
import { spend } from "../runtime/limits.js";
import { UNDELIVERABLE } from "../runtime/messages.js";
import { EMPTY, type MessageValue, Signature } from "../runtime/values.js";
import type { Handler, StartResult } from "./types.js";

/** A program as loaded into one host. */
export interface Instance {
  readonly program: Program;
  /** How its initialization ended. `undefined` until it has. */
  readonly startResult: StartResult | undefined;
  readonly isAttached: boolean;
  /** With the option `profile`: how often the instruction at each address has run. */
  readonly profile: Float64Array | undefined;
  /** Messages that are already waiting still reach its handlers. False if it had been done before. */
  detach(): boolean;
}

export type Loaded = { -readonly [Key in keyof Instance]: Instance[Key] };

/** A handler of a script or of the host. */
export interface Recipient {
  readonly signature: Signature;
  /** It takes every message of its name, whatever the labels. */
  readonly byName: boolean;
  readonly matching: readonly string[];
  readonly without: readonly string[];
  readonly priority: number;
  readonly routine: Routine | undefined;
  readonly instance: Loaded | undefined;
  readonly handler: Handler | undefined;
}

/** The handlers for one signature. It is never changed, so a waiting message can hold on to it. */
export interface Route {
  /** The routes' `version` when this was worked out. */
  readonly version: object;
  readonly recipients: readonly Recipient[];
  readonly hasFilters: boolean;
}

function accepts({ matching, without }: Recipient, tags: readonly string[]): boolean {
  for (let index = 0; index < matching.length; index++) if (!tags.includes(matching[index]!)) return false;
  for (let index = 0; index < without.length; index++) if (tags.includes(without[index]!)) return false;
  return true;
}

export class Routes {
  /** By message name, in the order in which they were added. */
  private readonly handlers = new Map<string, Set<Recipient>>();
  /** Replaced at every change, which outdates every route that signatures remember. */
  version = {};

  add(recipient: Recipient): void {
    const { name } = recipient.signature;
    this.handlers.set(name, (this.handlers.get(name) ?? new Set<Recipient>()).add(recipient));
    this.version = {};
  }

  remove(recipient: Recipient): void {
    const { name } = recipient.signature;
    this.handlers.get(name)?.delete(recipient);
    if (this.handlers.get(name)?.size === 0) this.handlers.delete(name);
    this.version = {};
  }

  named(name: string): Recipient[] {
    return [...(this.handlers.get(name) ?? EMPTY)];
  }

  /** In the order in which they run. Those for undeliverable messages stand in if there are none. */
  recipientsOf({ signature, tags }: MessageValue): readonly Recipient[] {
    const recipients = filtered(this.routeOf(signature), tags);
    if (recipients.length > 0 || signature.name === UNDELIVERABLE || !this.handlers.has(UNDELIVERABLE))
      return recipients;
    return filtered(this.routeOf(this.undeliverable), tags);
  }

  private readonly undeliverable = new Signature(UNDELIVERABLE, ["message"]);

  private routeOf(signature: Signature): Route {
    const known = signature.route as Route | undefined;
    if (known?.version === this.version) return known;
    const named = this.named(signature.name);
    spend(named.length * (1 + (signature.id.length >> 4)));
    const recipients = named
      .filter((recipient) => recipient.byName || recipient.signature.id === signature.id)
      .sort((a, b) => b.priority - a.priority);
    const hasFilters = recipients.some(({ matching, without }) => matching.length + without.length > 0);
    const route = { version: this.version, recipients, hasFilters };
    signature.route = route;
    return route;
  }
}

function filtered({ recipients, hasFilters }: Route, tags: readonly string[]): readonly Recipient[] {
  if (!hasFilters) return recipients;
  let accepted: readonly Recipient[] = EMPTY;
  for (let index = 0; index < recipients.length; index++) {
    const recipient = recipients[index]!;
    spend(2 + (recipient.matching.length + recipient.without.length) * tags.length);
    if (!accepts(recipient, tags)) continue;
    if (accepted.length === 0) accepted = [recipient];
    else (accepted as Recipient[]).push(recipient);
  }
  return accepted;
}
