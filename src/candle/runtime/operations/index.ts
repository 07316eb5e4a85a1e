import type { OpcodeName } from "../../format/opcodes.js";
import type { Machine } from "../machine.js";
import type { Value } from "../values/values.js";
import { ARITHMETIC } from "./arithmetic.js";
import { ARRAYS } from "./arrays.js";
import { MAPS } from "./maps.js";
import { OBJECTS } from "./objects.js";
import { STRINGS } from "./strings.js";

/**
 * The whole meaning of an instruction whose operands are all registers: it takes the values that the instruction
 * reads, and gives the one that it writes. If it sets a signal, it has changed nothing and its result is ignored.
 */
export type Operation = (machine: Machine, a: Value, b: Value, c: Value) => Value;
export type Operations = Partial<Record<OpcodeName, Operation>>;

/** Both tiers fall back on these when their fast paths do not apply. */
export const OPERATIONS = { ...ARITHMETIC, ...ARRAYS, ...MAPS, ...OBJECTS, ...STRINGS };
