/** Fast paths for making objects, and for the checks around calls. */
import { sharedString } from "../../../candle/interpreter/fusion.js";
import type { Operands, Shortcut } from "../../../candle/runtime/host/fast-path.js";
import { ARRAY_SIZE, ELEMENT_SIZE } from "../../../candle/runtime/memory/sizes.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { Closure, type Value } from "../../../candle/runtime/values/values.js";
import { ARGUMENT_REGISTERS, wellKnownKey } from "../../abi.js";
import { Flag, JsObject, OBJECT_SIZE, PlainObject, plainObject } from "../objects.js";
import { realmOf } from "../realm.js";
import { LITERAL_SHAPES } from "../shapes.js";
import { isNullish } from "../values.js";
import { cases, isBelow, OBJECT, type Paths, takesRoom } from "./common.js";

export const HAS_INSTANCE = sharedString(wellKnownKey("hasInstance"))!.text;

/** The smallest shape that has room for a literal with `count` properties, or else the largest. */
function sizeFor(count: Value | undefined): keyof typeof LITERAL_SHAPES {
  return typeof count !== "number" || count <= 4 ? 4 : count <= 8 ? 8 : 16;
}

/** The prototype that a constructor gives its instances, if something has inherited from it before. */
function readyPrototype(callee: Value): JsObject | undefined {
  const companion = callee instanceof Closure ? (callee.attached as JsObject | null) : null;
  const prototype = companion !== null && companion.flags & Flag.Constructor ? companion.props.prototype : null;
  return prototype instanceof JsObject && prototype.heir !== null ? prototype : undefined;
}

/** The conditions of `readyPrototype`. They leave the companion in `u`, and the prototype in `t`. */
function readyPrototypeTests(callee: string): string[] {
  const isConstructor = [`(u=${callee}.attached)!==null`, `(u.flags&${Flag.Constructor})!==0`];
  return [...isConstructor, "(t=u.props.prototype)!==undefined", "t!==null", "t.heir!==undefined", "t.heir!==null"];
}

export function inheritsFrom(object: JsObject, prototype: JsObject): boolean {
  let above = object.proto;
  while (above !== null && above !== prototype) above = above.proto;
  return above !== null;
}

/** Where the count of arguments is a constant, as it is in a function that is inlined, they make an array literal. */
function gatherKnown({ all, constant }: Operands): Shortcut | undefined {
  const [count, skipped] = [constant(0), constant(ARGUMENT_REGISTERS + 1)];
  if (typeof count !== "number" || (count | 0) !== count || !isBelow(skipped ?? null, ARGUMENT_REGISTERS))
    return undefined;
  const length = count < 0 ? ~count : count;
  if (length > ARGUMENT_REGISTERS) return undefined;
  const values = all.slice(1 + (skipped as number), 1 + length);
  return { bytes: ARRAY_SIZE + values.length * ELEMENT_SIZE, value: `[${values}]`, gives: Types.Array };
}

/** The index of the argument whose register holds an Array of all the rest, if there are too many. */
const LAST_REGISTER = ARGUMENT_REGISTERS - 1;

function overflows(count: Value): boolean {
  return typeof count === "number" && (count < 0 ? ~count : count) > ARGUMENT_REGISTERS;
}

export const FUNCTION_PATHS: Paths = {
  object: cases({
    takes: [],
    gives: OBJECT,
    run(m, count) {
      if (!takesRoom(m, OBJECT_SIZE)) return undefined;
      return new PlainObject(new LITERAL_SHAPES[sizeFor(count)](), realmOf(m).prototypes.Object, 0, null);
    },
    write: ({ helper, constant }) => ({
      when: ["(t=m.realm)!==null"],
      bytes: OBJECT_SIZE,
      value: `new ${helper("PlainObject")}(new ${helper(`${sizeFor(constant(0))}`)}(),t.prototypes.Object,0,null)`,
    }),
  }),
  instantiate: cases({
    takes: [Types.Closure],
    gives: OBJECT,
    reads: () => ["prototype"],
    run(m, callee) {
      const prototype = readyPrototype(callee);
      if (prototype === undefined || !takesRoom(m, OBJECT_SIZE)) return undefined;
      return plainObject(prototype, callee);
    },
    write({ a, helper }) {
      const flags = `t.flags&${Flag.Builtin | Flag.UnusualAncestry}&&t.proto!==null?${Flag.UnusualAncestry}:0`;
      return {
        when: readyPrototypeTests(a),
        bytes: OBJECT_SIZE,
        value: `new ${helper("PlainObject")}(new t.heir[${helper("SHAPE")}](),t,${flags},${a})`,
      };
    },
  }),
  constructed: cases(
    { takes: [Types.Null], run: (_, a, b) => (a === null ? b : undefined), write: ({ b }) => ({ value: b }) },
    { takes: [OBJECT], run: (_, a) => (a instanceof JsObject ? a : undefined), write: ({ a }) => ({ value: a }) },
    { takes: [Types.Array], run: (_, a) => (Array.isArray(a) ? a : undefined), write: ({ a }) => ({ value: a }) },
  ),
  newTarget: cases(
    {
      takes: [OBJECT, Types.Number],
      run: (_, self, count) =>
        self instanceof JsObject && typeof count === "number" && count < 0 ? self.data : undefined,
      write: ({ a, b }) => ({ when: [`${b}<0`], value: `${a}.data` }),
    },
    {
      takes: [Types.Any, Types.Number],
      gives: Types.Null,
      run: (_m, _, count) => (typeof count === "number" && count >= 0 ? null : undefined),
      write: ({ b }) => ({ when: [`${b}>=0`], value: "null" }),
    },
  ),
  lateArgument: cases(
    {
      takes: [Types.Number, Types.Array, Types.Number],
      run: (_, count, last, index) =>
        overflows(count) && Array.isArray(last) && typeof index === "number" ? last[index - LAST_REGISTER] : undefined,
      write: ({ a, b, c }) => ({
        when: [`(${a}<0?~${a}:${a})>${ARGUMENT_REGISTERS}`, `(t=${b}[${c}-${LAST_REGISTER}])!==undefined`],
        value: "t",
      }),
    },
    {
      takes: [Types.Number, Types.Any, Types.Number],
      run(_, count, last, index) {
        if (typeof count !== "number" || typeof index !== "number" || overflows(count)) return undefined;
        return index === LAST_REGISTER ? last : null;
      },
      write: ({ a, b, c }) => ({
        when: [`${a}<=${ARGUMENT_REGISTERS}`, `${a}>=${~ARGUMENT_REGISTERS}`],
        value: `${c}===${LAST_REGISTER}?${b}:null`,
      }),
    },
  ),
  gather: { cases: [], shortcut: gatherKnown },
  callable: cases({
    takes: [Types.Closure],
    gives: Types.Null,
    run: (_, value) => (value instanceof Closure ? null : undefined),
    write: () => ({ value: "null" }),
  }),
  checkCoercible: cases({
    takes: [],
    gives: Types.Null,
    run: (_, value) => (isNullish(value) ? undefined : null),
    write: ({ a, helper }) => ({ when: [`${a}!==null`, `${a}!==${helper("NULL")}`], value: "null" }),
  }),
  instanceOf: cases({
    takes: [OBJECT, Types.Closure],
    reads: () => ["prototype", HAS_INSTANCE],
    gives: Types.Bool,
    run(_, value, callee) {
      const prototype = readyPrototype(callee);
      if (prototype === undefined || !(value instanceof JsObject)) return undefined;
      const { flags, props, proto } = (callee as Closure).attached as JsObject;
      const isOrdinary = !(
        flags & Flag.HasAccessor ||
        HAS_INSTANCE in props ||
        proto === null ||
        HAS_INSTANCE in proto.heir!
      );
      return isOrdinary ? inheritsFrom(value, prototype) : undefined;
    },
    write({ a, b, helper }) {
      const key = helper("HAS_INSTANCE");
      const isOrdinary = `!(u.flags&${Flag.HasAccessor}||${key} in u.props||u.proto===null||${key} in u.proto.heir)`;
      return { when: [...readyPrototypeTests(b), isOrdinary], value: `${helper("inheritsFrom")}(${a},t)` };
    },
  }),
};
