/** Fast paths for properties whose name is a literal. The name reaches the code as a constant, which the engine caches by. */
import type { FastCase, Operands, Template } from "../../../candle/runtime/host/fast-path.js";
import type { Machine } from "../../../candle/runtime/machine.js";
import { Types } from "../../../candle/runtime/values/type-sets.js";
import { type Attachable, Closure, StringObject, type Value } from "../../../candle/runtime/values/values.js";
import { hostHas } from "../../host-names.js";
import { existingCompanion } from "../companions.js";
import { Flag, hasOnlyData, JsObject, propertySize } from "../objects.js";
import { realmOf } from "../realm.js";
import { addField } from "../shapes.js";
import { TypedArrayObject } from "../typed-arrays.js";
import {
  cases,
  closureTests,
  isName,
  LENGTH,
  OBJECT,
  type Paths,
  rare,
  readingText,
  TYPED,
  takesRoom,
} from "./common.js";
import { DEFINE_AT, isBareArray } from "./elements.js";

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

/** The code for the literal property of the first argument itself. */
function own({ member, marked }: Operands): string {
  return member(marked(OBJECT));
}

const OWN: Source = {
  takes: [OBJECT],
  literal: isName,
  find: (_, base, name) => (base instanceof JsObject ? base.props[nameOf(name)] : undefined),
  code: (operands) => [own(operands)],
};

/** The prototype of an object that is sure not to have the property itself. */
function prototypeFor(base: Value, name: string): JsObject | null {
  const lacks = base instanceof JsObject && !(base.flags & Flag.HasAccessor) && base.props[name] === undefined;
  return lacks ? base.proto : null;
}

/** The conditions of `prototypeFor`. */
function lacksTests(object: string, property: string): string[] {
  return [`${property}===undefined`, `(${object}.flags&${Flag.HasAccessor})===0`];
}

function inheritedBy(object: JsObject, name: string): Value | undefined {
  return object.props[name] === undefined ? object.inherited[name] : undefined;
}

const INHERITED: Source = {
  takes: [OBJECT],
  literal: isName,
  find: (_, base, name) => (base instanceof JsObject ? inheritedBy(base, nameOf(name)) : undefined),
  code: (operands) => [`${own(operands)}===undefined`, operands.member(`${operands.a}.inherited`)],
};

const isNotLength = (text: string): boolean => isName(text) && text !== "length";

const OF_ARRAY: Source = {
  takes: [Types.Array],
  literal: isNotLength,
  find(m, base, name) {
    if (!Array.isArray(base) || (base as Attachable).attached !== undefined) return undefined;
    return realmOf(m).ofArrays[nameOf(name)];
  },
  code: ({ a, member }) => [`${a}.attached===undefined`, "(u=m.realm)!==null", member("u.ofArrays")],
};

const OF_STRING: Source = {
  takes: [Types.String],
  literal: isNotLength,
  find: (m, base, name) => (base instanceof StringObject ? realmOf(m).ofStrings[nameOf(name)] : undefined),
  code: ({ member }) => ["(u=m.realm)!==null", member("u.ofStrings")],
};

const STATIC: Source = {
  takes: [Types.Closure],
  // The body refuses `prototype` and `constructor` for some kinds of function.
  literal: (text) => isName(text) && text !== "prototype" && text !== "constructor",
  find: (_, base, name) =>
    base instanceof Closure ? (base.attached as JsObject | null)?.props[nameOf(name)] : undefined,
  code: ({ a, member }) => [`(u=${a}.attached)!==null`, member("u.props")],
};

const PROTOTYPE: Source = {
  takes: [Types.Closure],
  literal: (text) => text === "prototype",
  find(_, base) {
    const companion = base instanceof Closure ? existingCompanion(base) : null;
    return companion !== null && companion.flags & Flag.Constructor ? companion.props.prototype : undefined;
  },
  code: ({ a }) => [`(u=${a}.attached)!==null`, `(u.flags&${Flag.Constructor})!==0`, "u.props.prototype"],
};

/** Leaves out `name` and `length`, which a function has even before it has a companion. */
const isNotOfEveryFunction = (text: string): boolean => STATIC.literal(text) && text !== "name" && text !== "length";

const OF_FUNCTION: Source = {
  takes: [Types.Closure],
  literal: isNotOfEveryFunction,
  find(m, base, name) {
    if (!(base instanceof Closure)) return undefined;
    const companion = existingCompanion(base);
    return companion ? inheritedBy(companion, nameOf(name)) : realmOf(m).prototypes.Function.heir![nameOf(name)];
  },
  code: ({ a, member }) => [
    `((u=${a}.attached)===null?m.realm!==null:${member("u.props")}===undefined)`,
    member("(u===null?m.realm.prototypes.Function.heir:u.inherited)"),
  ],
};

const itself = (literal: string): string[] => [literal];

/** A getter or a setter that an object inherits. `name` is for a function that has no literal. */
function accessor(kind: "getter" | "setter", name?: string): FastCase {
  return {
    takes: [OBJECT],
    ...(name === undefined && { literal: isName }),
    reads: (literal) => [name ?? literal],
    forwards: kind === "getter" ? ["a", 0] : ["a", 1, "c"],
    run(_, base, literal) {
      const key = name ?? nameOf(literal);
      const proto = prototypeFor(base, key);
      if (proto === null || (base as JsObject).flags & Flag.Indexed || proto.heir![key] !== undefined) return undefined;
      const found = proto.accessors![key]?.[kind];
      return found instanceof Closure ? found : undefined;
    },
    write(operands) {
      const { a } = operands;
      const member = name === undefined ? operands.member : (object: string) => `${object}.${name}`;
      const lacks = [
        `${member(operands.marked(OBJECT))}===undefined`,
        `(${a}.flags&${Flag.HasAccessor | Flag.Indexed})===0`,
      ];
      const inherits = [`(u=${a}.proto)!==null`, `${member("u.heir")}===undefined`];
      const found = [`(t=${member("u.accessors")})!==undefined`, ...closureTests(`t.${kind}`)];
      return { when: [...lacks, ...inherits, ...found], value: "t" };
    },
  };
}

function reading({ takes, literal, find, code }: Source): FastCase {
  const write = (operands: Operands) => {
    const parts = code(operands);
    return { when: [...parts.slice(0, -1), `(t=${parts.at(-1)})!==undefined`], value: "t" };
  };
  return { takes, literal, reads: itself, run: find, write };
}

function method({ takes, literal, find, code }: Source): FastCase {
  const write = (operands: Operands) => {
    const parts = code(operands);
    return { when: [...parts.slice(0, -1), ...closureTests(parts.at(-1)!)], value: "t" };
  };
  const run = (m: Machine, base: Value, name: Value): Value | undefined => {
    const found = find(m, base, name);
    return found instanceof Closure ? found : undefined;
  };
  return { takes, literal, reads: itself, gives: Types.Closure, run, write };
}

/** With a usual ancestry, `Object.prototype` is the only built-in that could be said to lack the name. */
const ABSENT: FastCase = {
  takes: [OBJECT],
  literal: isNewName,
  reads: itself,
  gives: Types.Null,
  run(_, base, name) {
    if (!(base instanceof JsObject) || base.flags !== 0) return undefined;
    return nameOf(name) in base.props || nameOf(name) in base.inherited ? undefined : null;
  },
  write: ({ a, text, member, marked }) => ({
    when: [`${a}.flags===0`, `${member(marked(OBJECT))}===undefined`, `!(${text()} in ${a}.inherited)`],
    value: "null",
  }),
};

/**
 * A name that an array or a string lacks, as when code asks any value whether it is of some kind. `owner` names the
 * class, and `field` is where the realm has what it inherits.
 */
function absentFrom(source: Source, owner: "Array" | "String", field: "ofArrays" | "ofStrings"): FastCase {
  return {
    takes: source.takes,
    literal: (text) => isNewName(text) && !hostHas(`${owner}.prototype`, text),
    gives: Types.Null,
    isRare: true,
    run(m, base, name) {
      const fits = owner === "Array" ? isBareArray(base) : base instanceof StringObject;
      return fits && !(nameOf(name) in realmOf(m)[field]) ? null : undefined;
    },
    write: (operands) => ({
      when: [...source.code(operands).slice(0, -1), `!(${operands.text()} in u.${field})`],
      value: "null",
    }),
  };
}

function isNewName(text: string): boolean {
  return isName(text) && !hostHas("Object.prototype", text);
}

/** The part of a template that stores the third argument. No object that it is used for is a prototype. */
function store(operands: Operands): Template {
  return { effect: `${own(operands)}=${operands.c};`, writes: nameOf(operands.constant(1)!), value: "null" };
}

/** The flags that have no bearing on a property that an object has of its own. */
const HARMLESS = Flag.HasAccessor | Flag.UnusualAncestry | Flag.Closed | Flag.Sealed;

const OVERWRITE: FastCase = {
  takes: [OBJECT],
  literal: isName,
  reads: itself,
  gives: Types.Null,
  run(_, base, name, value) {
    if (!(base instanceof JsObject) || base.flags & ~HARMLESS || base.props[nameOf(name)] === undefined)
      return undefined;
    base.props[nameOf(name)] = value;
    return null;
  },
  write: (operands) => ({
    when: [`(${operands.a}.flags&${~HARMLESS})===0`, `${own(operands)}!==undefined`],
    ...store(operands),
  }),
};

/** Adds a property to an object that `admits` it. It pays even if the property was there, which is cheaper than asking. */
function adding(
  literal: (text: string) => boolean,
  admits: (base: JsObject, name: string) => boolean,
  when: (operands: Operands) => string[],
): FastCase {
  const paysToAdd = (m: Machine, base: Value, name: string): base is JsObject =>
    base instanceof JsObject && admits(base, name) && takesRoom(m, propertySize(name));
  return {
    takes: [OBJECT],
    literal,
    gives: Types.Null,
    run(m, base, name, value) {
      if (!paysToAdd(m, base, nameOf(name))) return undefined;
      base.props[nameOf(name)] = value;
      return null;
    },
    firstRun(m, base, name, value) {
      if (!paysToAdd(m, base, nameOf(name))) return undefined;
      addField(base.props, nameOf(name), value);
      return null;
    },
    write(operands) {
      return { when: when(operands), bytes: propertySize(nameOf(operands.constant(1)!)), ...store(operands) };
    },
  };
}

const ADD = adding(
  isNewName,
  (base, name) => base.flags === 0 && !(name in base.inherited),
  ({ a, text }) => [`${a}.flags===0`, `!(${text()} in ${a}.inherited)`],
);

/** Gives an object a property of its own in place of one that it inherits, such as a default or `constructor`. */
const SHADOW = adding(
  isName,
  (base, name) => base.flags === 0 && base.inherited[name] !== undefined && inheritsOnlyWritable(base),
  ({ a, member, helper }) => [
    `${a}.flags===0`,
    `${member(`${a}.inherited`)}!==undefined`,
    `${helper("inheritsOnlyWritable")}(${a})`,
  ],
);

export function inheritsOnlyWritable(object: JsObject): boolean {
  let above = object.proto;
  while (above !== null && !(above.flags & (Flag.HasReadOnly | Flag.Frozen))) above = above.proto;
  return above === null;
}

const DEFINE = adding(isName, hasOnlyData, ({ a }) => [
  `(${a}.flags&${~Flag.UnusualAncestry})===0`,
  `${a}.descriptors===null`,
]);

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
    when: [ownsFields(operands), `${own(operands)}!==undefined`],
    ...store(operands),
  }),
};

const DEFINE_PRIVATE: FastCase = {
  ...adding(
    isName,
    (base, name) => !(base.flags & (Flag.Prototype | Flag.HasAccessor)) && base.props[name] === undefined,
    (operands) => [ownsFields(operands), ...lacksTests(operands.a, own(operands))],
  ),
  reads: itself,
};

/** A static field. A function's properties that are not plain all have a descriptor. */
const OVERWRITE_STATIC: FastCase = {
  takes: [Types.Closure],
  literal: isNotOfEveryFunction,
  gives: Types.Null,
  run(_, base, name, value) {
    const companion = base instanceof Closure ? existingCompanion(base) : null;
    const key = nameOf(name);
    if (companion === null || companion.flags & (Flag.Builtin | Flag.Frozen) || !companion.hasOwn(key))
      return undefined;
    if (companion.descriptors?.has(key)) return undefined;
    companion.props[key] = value;
    return null;
  },
};

export const PROPERTY_PATHS: Paths = {
  get: readingText(
    reading(OWN),
    rare(reading(INHERITED)),
    reading(STATIC),
    rare(ABSENT),
    rare(accessor("getter")),
    ...[OF_ARRAY, OF_STRING, PROTOTYPE, OF_FUNCTION].map(reading).map(rare),
    absentFrom(OF_ARRAY, "Array", "ofArrays"),
    absentFrom(OF_STRING, "String", "ofStrings"),
  ),
  method: readingText(...[INHERITED, OF_ARRAY, OWN, OF_STRING, STATIC, OF_FUNCTION].map(method)),
  getSuper: readingText(reading(OWN)),
  set: readingText(OVERWRITE, ADD, rare(accessor("setter")), rare(OVERWRITE_STATIC), rare(SHADOW)),
  define: readingText(DEFINE, DEFINE_AT),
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
      isRare: true,
      reads: () => ["length"],
      run: (_, base) => (base instanceof JsObject && !(base.flags & Flag.Indexed) ? base.props.length : undefined),
      write: ({ a }) => ({
        when: [`(${a}.flags&${Flag.Indexed})===0`, `(t=${a}.props.length)!==undefined`],
        value: "t",
      }),
    },
    rare(accessor("getter", "length")),
  ),
};
