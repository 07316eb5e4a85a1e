/** The state that plugins and hosts keep for one VM. See `PluginContext.slot`. */

import { UsageError } from "../runtime/errors.js";
import { inNative, Reference } from "../runtime/host/boundary.js";
import type { PluginContext, Slot } from "../runtime/host/plugin.js";
import { builtInKind, isPlain } from "../runtime/host/realms.js";
import type { Machine } from "../runtime/machine.js";
import { ARRAY_SIZE, ELEMENT_SIZE, ENTRY_SIZE, stringSize } from "../runtime/memory/sizes.js";
import type { Value } from "../runtime/values/values.js";
import type { Crossing } from "./task-handle.js";

/** The JavaScript containers that a slot's state may be built from. */
export type ContainerKind = "Array" | "Object" | "Map" | "Set";

/** A container's kind and its items, with each key before its value. Any other object gives undefined. */
export function openContainer(machine: Machine, object: object): [ContainerKind, unknown[]] | undefined {
  if (machine.hostTypes.some((type) => type.is!(object))) return undefined;
  if (Array.isArray(object)) return ["Array", object];
  if (isPlain(object)) return ["Object", Object.entries(object).flat()];
  const kind = builtInKind(object);
  if (kind === "Map") return [kind, [...(object as Map<unknown, unknown>)].flat()];
  return kind === "Set" ? [kind, [...(object as Set<unknown>)]] : undefined;
}

export class Slots {
  /** By the slots' names. State from a snapshot is here before any slot asks for it. */
  readonly states = new Map<string, unknown>();
  private readonly owners = new Map<string, Slot<unknown>>();

  private readonly machine: Machine;

  constructor(private readonly owner: { readonly machine: Machine; readonly crossing: Crossing<unknown, never> }) {
    this.machine = owner.machine;
  }

  get<T>(slot: Slot<T>, vm: PluginContext): T {
    // The function may be about to add to the state, and only a measurement will find out.
    if (inNative(this.machine)) this.machine.charge(ARRAY_SIZE);
    if (this.owners.get(slot?.name) !== slot || slot === undefined) this.claim(slot, vm);
    return this.states.get(slot.name) as T;
  }

  /** Sets a state that a snapshot or a reload has brought. */
  receive(name: string, moved: unknown): void {
    const slot = this.owners.get(name);
    this.states.set(name, slot?.merge ? slot.merge(moved, this.states.get(name)) : moved);
  }

  /** Adds the VM's own values that the states hold to `values`, and gives the size of the rest. */
  gather(values: Value[]): number {
    let bytes = 0;
    const objects = new Set<object>([[...this.states.values()]]);
    // Iterating a Set also visits what is added on the way.
    for (const object of objects) {
      if (object instanceof Reference) {
        if (object.machine === this.machine) values.push(object.target);
        continue;
      }
      const behind = this.owner.crossing.valueBehind?.(object);
      if (behind !== undefined) values.push(behind);
      if (ArrayBuffer.isView(object)) bytes += object.byteLength;
      const [kind, items] = openContainer(this.machine, object) ?? ["Array", []];
      bytes += ARRAY_SIZE + items.length * (kind === "Array" ? ELEMENT_SIZE : ENTRY_SIZE / 2);
      for (const item of items) {
        if (typeof item === "string") bytes += stringSize(item.length);
        else if (Object(item) === item) objects.add(item as object);
      }
    }
    return bytes;
  }

  private claim(slot: Slot<unknown>, vm: PluginContext): void {
    if (typeof slot?.name !== "string" || typeof slot.create !== "function") {
      throw new UsageError("A slot must be an object with a name and a create function");
    }
    if (this.owners.has(slot.name)) throw new UsageError(`The name "${slot.name}" is already used by another slot`);
    if (!this.states.has(slot.name)) this.states.set(slot.name, slot.create(vm));
    this.owners.set(slot.name, slot);
  }
}
