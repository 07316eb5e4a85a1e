/** Makes messages from what the host passes to `send`, remembering the signatures that it has worked out. */
import { isList, MessageValue, type Signature, type Tag, type Value } from "../runtime/values.js";
import {
  type Arguments,
  checkedTags,
  createMessage,
  labelsOf,
  Message,
  type Plain,
  signatureFor,
  toValue,
} from "./plain.js";
import type { Routes } from "./routes.js";

/** The way in which one name was last sent. */
interface Habit {
  /** The routes' `version` then. */
  readonly version: object;
  /** The keys of the arguments, or for an array `_` for each. */
  readonly keys: readonly string[];
  readonly isArray: boolean;
  readonly signature: Signature;
  /** For each label, the position of its key. `undefined` where that is not simply the label. */
  readonly positions: readonly number[] | undefined;
}

const MAX_HABITS = 1024;

export class Composer {
  private readonly habits = new Map<string, Habit>();

  constructor(private readonly routes: Routes) {}

  compose(name: string | Message, args: Arguments | readonly Plain[], tags: readonly (string | Tag)[]): MessageValue {
    if (name instanceof Message) {
      const { signature, values } = name.inner;
      return tags.length === 0 ? name.inner : new MessageValue(signature, values, checkedTags([...name.tags, ...tags]));
    }
    const keys = labelsOf(args);
    let habit = this.habits.get(name);
    if (habit?.version !== this.routes.version || habit.isArray !== isList(args) || !sameKeys(habit.keys, keys)) {
      habit = this.learn(name, args, keys);
    }
    const { signature, positions } = habit;
    if (!positions) return createMessage(signature, args, tags);
    const given: readonly Plain[] = isList(args) ? args : Object.values(args);
    // A copy of the labels has the right size, and keeps integers apart from doubles, as `gather` explains.
    const values: Value[] = signature.labels.slice();
    for (let index = 0; index < positions.length; index++) values[index] = toValue(given[positions[index]!], 0);
    return new MessageValue(signature, values, checkedTags(tags));
  }

  private learn(name: string, args: Arguments | readonly Plain[], keys: string[]): Habit {
    const isArray = isList(args);
    const written = signatureFor(name, args);
    const signature = name.includes("(") || isArray ? written : this.inHandledOrder(written);
    const positions = signature.labels.map((label, index) => (isArray ? index : keys.indexOf(label)));
    const isDirect = positions.length === keys.length && !positions.includes(-1);
    const habit = {
      version: this.routes.version,
      keys,
      isArray,
      signature,
      positions: isDirect ? positions : undefined,
    };
    if (this.habits.size === MAX_HABITS) this.habits.clear();
    this.habits.set(name, habit);
    return habit;
  }

  /** The order of labels is part of a signature, but that of an object's keys means little. A handler's order wins. */
  private inHandledOrder(written: Signature): Signature {
    const handled = this.routes.named(written.name).flatMap(({ signature, byName }) => (byName ? [] : [signature]));
    if (handled.some(({ id }) => id === written.id)) return written;
    const sorted = written.labels.toSorted();
    return (
      handled.find(({ labels }) => labels.length === sorted.length && sameKeys(labels.toSorted(), sorted)) ?? written
    );
  }
}

function sameKeys(a: readonly string[], b: readonly string[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
