/** Which handlers get a message. */
import type { Program } from "../format/model.js";
import type { Routine } from "../interpreter/routine.js";
import { spend } from "../runtime/limits.js";
import { UNDELIVERABLE } from "../runtime/messages.js";
import { isShortText } from "../runtime/text.js";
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
  /** Drops the delayed messages that it has sent, which detaching leaves. Gives their number. */
  cancelDelayed(): number;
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

/** A route remembers the handlers for this many lists of tags. */
const REMEMBERED_TAGS = 4;

/** The handlers for one signature. Its lists are never changed, so a waiting message can hold on to one. */
class Route {
  private readonly hasFilters: boolean;
  private readonly known: { readonly tags: readonly string[]; readonly recipients: readonly Recipient[] }[] = [];

  constructor(
    /** The routes' `version` when this was worked out. */
    readonly version: object,
    private readonly recipients: readonly Recipient[],
  ) {
    this.hasFilters = recipients.some(({ matching, without }) => matching.length + without.length > 0);
  }

  recipientsFor(tags: readonly string[]): readonly Recipient[] {
    if (!this.hasFilters) return this.recipients;
    const { known } = this;
    for (let index = 0; index < known.length; index++) if (known[index]!.tags === tags) return known[index]!.recipients;
    return this.filter(tags);
  }

  private filter(tags: readonly string[]): readonly Recipient[] {
    const recipients: Recipient[] = [];
    for (const recipient of this.recipients) {
      spend(4 + (recipient.matching.length + recipient.without.length) * tags.length);
      if (accepts(recipient, tags)) recipients.push(recipient);
    }
    if (this.known.length < REMEMBERED_TAGS && tags.length <= REMEMBERED_TAGS && tags.every(isShortText))
      this.known.push({ tags, recipients });
    return recipients;
  }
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
  private readonly undeliverable = new Signature(UNDELIVERABLE, ["message"]);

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
    const recipients = this.routeOf(signature).recipientsFor(tags);
    return recipients.length > 0 ? recipients : this.fallbacks(signature, tags);
  }

  private fallbacks({ name }: Signature, tags: readonly string[]): readonly Recipient[] {
    return name === UNDELIVERABLE ? EMPTY : this.routeOf(this.undeliverable).recipientsFor(tags);
  }

  private routeOf(signature: Signature): Route {
    const known = signature.route as Route | undefined;
    return known !== undefined && known.version === this.version ? known : this.findRoute(signature);
  }

  private findRoute(signature: Signature): Route {
    const named = this.named(signature.name);
    spend(named.length * (1 + (signature.id.length >> 4)));
    const recipients = named
      .filter((recipient) => recipient.byName || recipient.signature.id === signature.id)
      .sort((a, b) => b.priority - a.priority);
    const route = new Route(this.version, recipients);
    signature.route = route;
    return route;
  }
}
