/** The twelve opcodes that send messages. */
import { BindingKind, type Instruction } from "../format/model.js";
import { Flag, type OpcodeName } from "../format/opcodes.js";
import { bindHandler, tagNames, withTags } from "../runtime/messages.js";
import { fromDouble, isInteger, type Num, product } from "../runtime/numbers.js";
import { isShortText } from "../runtime/text.js";
import { EMPTY, type List, MessageValue, Quantity, Tag, type Value } from "../runtime/values.js";
import type { Linkage } from "./linkage.js";
import type { Apply } from "./routine.js";

const MICROSECONDS_PER_SECOND = 1_000_000;

/** Rounded up. `undefined` unless the duration is in seconds, not negative, and fits an Int64 in microseconds. */
function microsecondsOf(duration: Value): Num | undefined {
  if (!(duration instanceof Quantity) || duration.unit !== "s" || duration.value < 0) return undefined;
  const { value } = duration;
  const delay = isInteger(value)
    ? product(value, MICROSECONDS_PER_SECOND)
    : fromDouble(Math.ceil((value as number) * MICROSECONDS_PER_SECOND));
  return isInteger(delay) ? delay : undefined;
}

const FEW_TAGS = 8;

const isShortTag = (tag: Value): boolean => tag instanceof Tag && isShortText(tag.name);

function sameTags(a: List, b: List): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

/** The eight sends that are statements. One whose message or tags are invalid sends nothing. */
export function statementSend(name: OpcodeName, { w0 }: Instruction, linkage: Linkage): Apply {
  const { services } = linkage;
  const publish = name.startsWith("Publish");
  if (name.includes("Value")) {
    return (value: Value, tags?: List) => {
      const message = tags ? withTags(value, tags) : value;
      if (message instanceof MessageValue) services.post(message, publish);
    };
  }
  const signature = linkage.signature(linkage.binding(BindingKind.OutboundMessage, w0));
  const arity = signature.labels.length;
  if (!name.endsWith("WithTags")) {
    return (values: List) => {
      if (values.length === arity) services.post(new MessageValue(signature, values, EMPTY), publish);
    };
  }
  // The tags of one send are nearly always the same literals, and a route remembers the names that it has seen.
  let knownTags: List = EMPTY;
  let knownNames: readonly string[] = EMPTY;
  return (tags: List, values: List) => {
    const isKnown = sameTags(tags, knownTags);
    const names = isKnown ? knownNames : tagNames(tags);
    if (!isKnown && names && tags.length <= FEW_TAGS && tags.every(isShortTag)) {
      knownTags = tags;
      knownNames = names;
    }
    if (names && values.length === arity) services.post(new MessageValue(signature, values, names), publish);
  };
}

/** The four sends that say whether the host accepted the message. */
export function resultSend(name: OpcodeName, { w1, unitAndFlags }: Instruction, linkage: Linkage): Apply {
  const publish = name.startsWith("Publish");
  const isDelayed = name.endsWith("After");
  const isTagged = (unitAndFlags & Flag.WithTags) !== 0;
  const signature =
    unitAndFlags & Flag.Indirect ? undefined : linkage.signature(linkage.binding(BindingKind.OutboundMessage, w1));
  return (subject: Value, second: Value, third: Value) => {
    const delay = isDelayed ? microsecondsOf(isTagged ? third : second) : 0;
    const bare = signature ? bindHandler(signature, subject as List) : subject;
    const message = isTagged ? withTags(bare, second as List) : bare;
    return delay !== undefined && message instanceof MessageValue && linkage.services.schedule(message, publish, delay);
  };
}
