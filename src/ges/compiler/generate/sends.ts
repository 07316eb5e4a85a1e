/** Generates `emit` and `publish`. The delay is evaluated first, then the tags, then the message. */
import { Flag } from "../../format/opcodes.js";
import { labelsOf } from "../check/definitions.js";
import type { Of, Send } from "../syntax/tree.js";
import type { Operand, Register } from "./code.js";
import { argumentValues, value, values } from "./expressions.js";
import type { Generator } from "./generator.js";

function outbound(g: Generator, { name, args }: Of<"message">): number {
  return g.links.imported("OutboundMessage", name, labelsOf(args));
}

export function sendStatement(g: Generator, { verb, message, tags }: Send): void {
  const tagLists = tags.length > 0 ? [values(g, tags)] : [];
  const suffix = tags.length > 0 ? "WithTags" : "";
  if (message.kind === "message") {
    g.code.emit(`${verb}Message${suffix}`, [outbound(g, message), ...tagLists, argumentValues(g, message.args)]);
  } else g.code.emit(`${verb}MessageValue${suffix}`, [value(g, message), ...tagLists]);
}

/** Gives whether the host accepted the message. */
export function sendExpression(g: Generator, { verb, message, tags, delay }: Send, to: Register): void {
  const delays = delay ? [value(g, delay)] : [];
  const tagLists = tags.length > 0 ? [values(g, tags)] : [];
  const isWritten = message.kind === "message";
  const sent: Operand[] = isWritten ? [outbound(g, message), argumentValues(g, message.args)] : [value(g, message)];
  const flags = (tags.length > 0 ? Flag.WithTags : 0) | (isWritten ? 0 : Flag.Indirect);
  g.code.emit(`${verb}${delay ? "After" : "Instant"}`, [to, ...sent, ...tagLists, ...delays], flags);
}
