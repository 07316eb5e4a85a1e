/** What evaluating an expression may do besides giving a value, which limits how it may be skipped or reordered. */
import type { OpcodeName } from "../../format/opcodes.js";
import { childrenOf } from "../syntax/children.js";
import type { Callable, Expression, RecordType, Routine, TypeName } from "../syntax/tree.js";
import type { Definitions } from "./definitions.js";

export const enum Effect {
  None,
  /** It may read a field of a host's object. That may fail, so it cannot be skipped, but its order does not matter. */
  Reads,
  /** It may send, call the host or draw a random number. */
  Acts,
}

/** `parse` may run the constructor of a record. */
const ACTING = new Set<OpcodeName>([
  "Chance",
  "RandomTake",
  "CreateDice",
  "Shuffle",
  "OneRandom",
  "TakeRandom",
  "ParseLiteral",
]);

export class Effects {
  private readonly known = new Map<Routine, Effect>();

  constructor(private readonly definitions: Definitions) {}

  /** Each routine must be learnt after those that it calls. */
  learn(routine: Callable | RecordType): void {
    const members = routine.kind === "record" ? routine.fields : routine.parameters;
    const parts =
      routine.kind === "record"
        ? routine.fields.flatMap(({ computed, clamp = [] }) => (computed ? [computed, ...clamp] : clamp))
        : [routine.body];
    const casts = members.reduce((most, { type }) => Math.max(most, type ? this.ofCast(type) : most), Effect.None);
    this.known.set(routine, Math.max(casts, this.ofAll(parts)));
  }

  of(node: Expression): Effect {
    const own = this.own(node);
    return own === Effect.Acts ? own : Math.max(own, this.ofAll(childrenOf(node)));
  }

  ofAll(nodes: readonly Expression[]): Effect {
    let most = Effect.None;
    for (const node of nodes) most = Math.max(most, this.of(node));
    return most;
  }

  private ofCast({ text }: TypeName): Effect {
    const record = this.definitions.records.get(text)?.declaration;
    if (record) return Math.max(Effect.Reads, this.known.get(record) ?? Effect.Acts);
    return text === "Number" || text === "Boolean" ? Effect.None : Effect.Reads;
  }

  private own(node: Expression): Effect {
    switch (node.kind) {
      case "extension":
      case "send":
      case "seeded":
      case "asm":
        return Effect.Acts;
      case "operation":
        return ACTING.has(node.opcode) ? Effect.Acts : node.opcode === "MemberAccess" ? Effect.Reads : Effect.None;
      case "step":
        return node.step.name === "weighted" ? Effect.Acts : Effect.Reads;
      case "lookup":
        return Effect.Reads;
      case "cast":
        return this.ofCast(node.type);
      case "construct":
        return this.definitions.externalTypes.has(node.type.text) ? Effect.Acts : this.ofCast(node.type);
      case "call":
        return node.resolved && "kind" in node.resolved ? (this.known.get(node.resolved) ?? Effect.Acts) : Effect.None;
      default:
        return Effect.None;
    }
  }
}
