/**
 * A VM's globals by name. The names that decoded code uses have slots, which all VMs of an image share. Any other name,
 * such as one that only the host has set, is kept by its own VM, so that it costs the others nothing and counts against
 * that VM's memory limit.
 */
import { DirectObject, type DirectType } from "./host/direct.js";
import { CONSTANT_GLOBALS, UNSLOTTED_SLOT } from "./image.js";
import type { Machine } from "./machine.js";
import { stringSize } from "./memory/sizes.js";
import type { Value } from "./values/values.js";

const UNSLOTTED_TYPE: DirectType = { name: "Globals", create: () => new Unslotted() };

/** The globals that have no slot. It is a Candle object so that measuring memory finds them like any other value. */
class Unslotted extends DirectObject {
  readonly values = new Map<string, Value>();

  constructor() {
    super(UNSLOTTED_TYPE, null);
  }

  ownSize(): number {
    let bytes = 0;
    for (const name of this.values.keys()) bytes += stringSize(name.length);
    return bytes;
  }

  contents(): Value[] {
    return [...this.values.values()];
  }

  save(): never {
    throw new Error("Globals are saved by name");
  }

  restore(): never {
    throw new Error("Globals are restored by name");
  }
}

function unslottedOf(machine: Machine): Unslotted | undefined {
  return (machine.globals[UNSLOTTED_SLOT] ?? undefined) as Unslotted | undefined;
}

/** Gives every slot of the image a value in this machine, as decoded and compiled code expect. */
export function fillGlobalSlots(machine: Machine): void {
  const { globals, image } = machine;
  while (globals.length < image.globalNames.length) {
    const name = image.globalNames[globals.length]!;
    const unslotted = unslottedOf(machine)?.values;
    globals.push(unslotted?.get(name) ?? null);
    unslotted?.delete(name);
  }
}

export function readGlobal(machine: Machine, name: string): Value {
  const slotted = machine.globals[machine.image.globalSlots.get(name) ?? -1];
  return CONSTANT_GLOBALS.get(name) ?? slotted ?? unslottedOf(machine)?.values.get(name) ?? null;
}

/** `name` must not be read-only. */
export function writeGlobal(machine: Machine, name: string, value: Value): void {
  fillGlobalSlots(machine);
  const slot = machine.image.globalSlots.get(name);
  if (slot !== undefined) machine.globals[slot] = value;
  else if (value === null) unslottedOf(machine)?.values.delete(name);
  else {
    machine.globals[UNSLOTTED_SLOT] ??= new Unslotted();
    const { values } = unslottedOf(machine)!;
    if (!values.has(name)) machine.charge(stringSize(name.length));
    values.set(name, value);
  }
}

/** The names of the globals that are set, apart from the predefined ones. */
export function globalNamesOf(machine: Machine): string[] {
  const { globals, image } = machine;
  const slotted = image.globalNames.filter((_, slot) => slot > UNSLOTTED_SLOT && (globals[slot] ?? null) !== null);
  return [...slotted, ...(unslottedOf(machine)?.values.keys() ?? [])];
}
