/** Fast paths for properties whose name is a literal. The name reaches the code as a constant, which the engine caches by. */
import type { FastCase, Operands } from "../../../candle/runtime/host/fast-path.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { type Attachable, Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { hostHas } from "../../host-names.js";
import { Flag, JsObject, PROPERTY_SIZE, propertySize } from "../objects.js";
import { realmOf } from "../realm.js";
import { TypedArrayObject } from "../typed-arrays.js";
import { CALLABLE, cases, isName, LENGTH, OBJECT, type Paths, readingText, TYPED } from "./common.js";

/** A literal case is run only with the String that it has accepted. */
function nameOf(literal: Value): string {
  return (literal as StringObject).text;
}

/** One place where a property can be found. Both members give undefined if it is not there as plain data. */
interface Source {
  readonly takes: FastCase["takes"];
  readonly literal: (text: string) => boolean;
  readonly find: (m: Machine, base: Value, name: Value) => Value | undefined;
  /** Conditions, and then the value. */
  readonly code: (operands: Operands) => string[];
}

const OWN: Source = {
  takes: [OBJECT],
  literal: isName,
  find: (_, base, name) => (base instanceof JsObject ? base.props[nameOf(name)] : undefined),
  code: ({ a, text }) => [`${a}.props[${text}]`],
};

const INHERITED: Source = {
  takes: [OBJECT],
  literal: isName,
  find(_, base, name) {
    if (!(base instanceof JsObject) || base.flags & Flag.HasAccessor) return undefined;
    return base.props[nameOf(name)] === undefined ? base.proto?.heir![nameOf(name)] : undefined;
  },
  code: ({ a, text }) => [
    `${a}.props[${text}]===undefined`,
    `(${a}.flags&${Flag.HasAccessor})===0`,
    `${a}.proto?.heir[${text}]`,
  ],
};

const isNotLength = (text: string): boolean => isName(text) && text !== "length";

const OF_ARRAY: Source = {
  takes: [Types.Array],
  literal: isNotLength,
  find(m, base, name) {
    if (!Array.isArray(base) || (base as Attachable).attached !== undefined) return undefined;
    return realmOf(m).prototypes.Array.heir![nameOf(name)];
  },
  code: ({ a, text }) => [`${a}.attached===undefined`, `m.realm?.prototypes.Array.heir[${text}]`],
};

const OF_STRING: Source = {
  takes: [Types.String],
  literal: isNotLength,
  find: (m, base, name) =>
    base instanceof StringObject ? realmOf(m).prototypes.String.heir![nameOf(name)] : undefined,
  code: ({ text }) => [`m.realm?.prototypes.String.heir[${text}]`],
};

const STATIC: Source = {
  takes: [CALLABLE],
  // These two are refused for some kinds of function.
  literal: (text) => isName(text) && text !== "prototype" && text !== "constructor",
  find: (_, base, name) =>
    base instanceof Closure ? (base.attached as JsObject | null)?.props[nameOf(name)] : undefined,
  code: ({ a, text }) => [`${a}.attached?.props[${text}]`],
};

function reading({ takes, literal, find, code }: Source): FastCase {
  const write = (operands: Operands) => {
    const parts = code(operands);
    return { when: [...parts.slice(0, -1), `(t=${parts.at(-1)})!==undefined`], value: "t" };
  };
  return { takes, literal, run: find, write };
}

function method({ takes, literal, find, code }: Source): FastCase {
  const write = (operands: Operands) => {
    const parts = code(operands);
    return { when: [...parts.slice(0, -1), `(t=${parts.at(-1)}) instanceof Closure`], value: "t" };
  };
  const run = (m: Machine, base: Value, name: Value): Value | undefined => {
    const found = find(m, base, name);
    return found instanceof Closure ? found : undefined;
  };
  return { takes, literal, gives: Types.Closure, run, write };
}

/** With a usual ancestry, `Object.prototype` is the only built-in that could be said to lack the name. */
const ABSENT: FastCase = {
  takes: [OBJECT],
  literal: isNewName,
  gives: Types.Null,
  run(_, base, name) {
    if (!(base instanceof JsObject) || base.flags !== 0) return undefined;
    return nameOf(name) in base.props || nameOf(name) in base.proto!.heir! ? undefined : null;
  },
  write: ({ a, text }) => ({
    when: [`${a}.flags===0`, `${a}.props[${text}]===undefined`, `!(${text} in ${a}.proto.heir)`],
    value: "null",
  }),
};

function isNewName(text: string): boolean {
  return isName(text) && !hostHas("Object.prototype", text);
}

const store = ({ a, c, text }: Operands): string => `${a}.props[${text}]=${c};`;

/** The flags that have no bearing on a property that an object has of its own. */
const HARMLESS = Flag.UnusualAncestry | Flag.Closed | Flag.Sealed;

const OVERWRITE: FastCase = {
  takes: [OBJECT],
  literal: isName,
  gives: Types.Null,
  run(_, base, name, value) {
    if (!(base instanceof JsObject) || base.flags & ~HARMLESS || base.props[nameOf(name)] === undefined)
      return undefined;
    base.props[nameOf(name)] = value;
    return null;
  },
  write: (operands) => ({
    when: [`(${operands.a}.flags&${~HARMLESS})===0`, `${operands.a}.props[${operands.text}]!==undefined`],
    effect: store(operands),
    value: "null",
  }),
};

/** Adds a property to an object that `admits` it. It pays even if the property was there, which is cheaper than asking. */
function adding(
  literal: (text: string) => boolean,
  admits: (base: JsObject, name: string) => boolean,
  when: (operands: Operands) => string[],
): FastCase {
  return {
    takes: [OBJECT],
    literal,
    gives: Types.Null,
    run(m, base, name, value) {
      const bytes = propertySize(nameOf(name));
      if (!(base instanceof JsObject) || bytes > m.room || !admits(base, nameOf(name))) return undefined;
      m.room -= bytes;
      base.props[nameOf(name)] = value;
      return null;
    },
    write(operands) {
      const name = operands.constant(1);
      const bytes = name instanceof StringObject ? propertySize(name.text) : PROPERTY_SIZE;
      return { when: when(operands), bytes, effect: store(operands), value: "null" };
    },
  };
}

const ADD = adding(
  isNewName,
  (base, name) => base.flags === 0 && !(name in base.proto!.heir!),
  ({ a, text }) => [`${a}.flags===0`, `!(${text} in ${a}.proto.heir)`],
);

const DEFINE = adding(
  isName,
  (base) => (base.flags & ~Flag.UnusualAncestry) === 0 && base.descriptors === null,
  ({ a }) => [`(${a}.flags&${~Flag.UnusualAncestry})===0`, `${a}.descriptors===null`],
);

/** The `props` of a prototype inherit, and a private field does not. */
const ownsFields = ({ a }: Operands): string => `(${a}.flags&${Flag.Prototype})===0`;

function privateField(base: Value, name: Value): Value | undefined {
  return base instanceof JsObject && !(base.flags & Flag.Prototype) ? base.props[nameOf(name)] : undefined;
}

const GET_PRIVATE = reading({
  ...OWN,
  find: (_, base, name) => privateField(base, name),
  code: (operands) => [ownsFields(operands), ...OWN.code(operands)],
});

const SET_PRIVATE: FastCase = {
  ...OVERWRITE,
  run(_, base, name, value) {
    if (privateField(base, name) === undefined) return undefined;
    (base as JsObject).props[nameOf(name)] = value;
    return null;
  },
  write: (operands) => ({
    when: [ownsFields(operands), `${OWN.code(operands)}!==undefined`],
    effect: store(operands),
    value: "null",
  }),
};

const DEFINE_PRIVATE = adding(
  isName,
  (base, name) => !(name in base.props),
  ({ a, text }) => [`!(${text} in ${a}.props)`],
);

export const PROPERTY_PATHS: Paths = {
  get: readingText(reading(OWN), reading(INHERITED), reading(STATIC), ABSENT, reading(OF_ARRAY), reading(OF_STRING)),
  method: readingText(...[INHERITED, OF_ARRAY, OWN, OF_STRING, STATIC].map(method)),
  set: readingText(OVERWRITE, ADD),
  define: readingText(DEFINE),
  getPrivate: readingText(GET_PRIVATE),
  setPrivate: readingText(SET_PRIVATE),
  definePrivate: readingText(DEFINE_PRIVATE),
  length: cases(
    {
      takes: [Types.Array],
      gives: LENGTH,
      run: (_, base) => (Array.isArray(base) ? base.length : undefined),
      write: ({ a }) => ({ value: `${a}.length` }),
    },
    {
      takes: [Types.String],
      gives: LENGTH,
      run: (_, base) => (base instanceof StringObject ? base.text.length : undefined),
      write: ({ a }) => ({ value: `${a}.text.length` }),
    },
    {
      takes: [TYPED],
      gives: LENGTH,
      run: (_, base) => (base instanceof TypedArrayObject ? base.elements.length : undefined),
      write: ({ a }) => ({ value: `${a}.elements.length` }),
    },
    {
      takes: [OBJECT],
      run: (_, base) => (base instanceof JsObject && !(base.flags & Flag.Indexed) ? base.props.length : undefined),
      write: ({ a }) => ({
        when: [`(${a}.flags&${Flag.Indexed})===0`, `(t=${a}.props.length)!==undefined`],
        value: "t",
      }),
    },
  ),
};
