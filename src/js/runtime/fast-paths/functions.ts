/** Fast paths for making objects, and for the checks around calls. */
import type { Machine } from "../../../candle/runtime/machine.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { Closure, type Value } from "../../../candle/runtime/values/values.js";
import { wellKnownKey } from "../../abi.js";
import { Flag, JsObject, OBJECT_SIZE, PLAIN } from "../objects.js";
import { realmOf } from "../realm.js";
import { isNullish } from "../values.js";
import { CALLABLE, cases, OBJECT, type Paths } from "./common.js";

export const HAS_INSTANCE = wellKnownKey("hasInstance");

function newPlain(m: Machine, maker: Value, proto: JsObject): JsObject | undefined {
  if (m.room < OBJECT_SIZE) return undefined;
  m.room -= OBJECT_SIZE;
  return new JsObject(PLAIN, maker, proto);
}

/** The prototype that a constructor gives its instances, if something has inherited from it before. */
function readyPrototype(callee: Value): JsObject | undefined {
  const companion = callee instanceof Closure ? (callee.attached as JsObject | null) : null;
  const prototype = companion !== null && companion.flags & Flag.Constructor ? companion.props.prototype : null;
  return prototype instanceof JsObject && prototype.heir !== null ? prototype : undefined;
}

/** The conditions of `readyPrototype`. They leave the companion in `u`, and the prototype in `t`. */
function readyPrototypeTests(callee: string): string[] {
  return [`((u=${callee}.attached)?.flags&${Flag.Constructor})!==0`, "(t=u.props.prototype)?.heir"];
}

export function inheritsFrom(object: JsObject, prototype: JsObject): boolean {
  let above = object.proto;
  while (above !== null && above !== prototype) above = above.proto;
  return above !== null;
}

export const FUNCTION_PATHS: Paths = {
  object: cases({
    takes: [],
    gives: OBJECT,
    run: (m) => newPlain(m, null, realmOf(m).prototypes.Object),
    write: ({ helper }) => ({
      when: ["m.realm!==null"],
      bytes: OBJECT_SIZE,
      value: `new ${helper("JsObject")}(${helper("PLAIN")},null,m.realm.prototypes.Object,new ${helper("COMMON_SHAPE")}())`,
    }),
  }),
  instantiate: cases({
    takes: [CALLABLE],
    gives: OBJECT,
    run(m, callee) {
      const prototype = readyPrototype(callee);
      return prototype && newPlain(m, callee, prototype);
    },
    write: ({ a, helper }) => ({
      when: readyPrototypeTests(a),
      bytes: OBJECT_SIZE,
      value: `new ${helper("JsObject")}(${helper("PLAIN")},${a},t,new t.heir[${helper("SHAPE")}]())`,
    }),
  }),
  constructed: cases({
    takes: [Types.Null],
    run: (_, result, self) => (result === null ? self : undefined),
    write: ({ b }) => ({ value: b }),
  }),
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
    takes: [OBJECT, CALLABLE],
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
