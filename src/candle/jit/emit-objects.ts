/** Code for Arrays, Maps, Buffers, Strings and Closures. */
import { WORK_PER_FUEL } from "../runtime/machine.js";
import {
  ARRAY_SIZE,
  CHARACTER_SIZE,
  closureSize,
  ELEMENT_SIZE,
  MAP_SIZE,
  MAX_ELEMENTS,
  STRING_SIZE,
} from "../runtime/memory/sizes.js";
import { ROPE_LENGTH } from "../runtime/values/rope.js";
import { Types } from "../runtime/values/type-sets.js";
import { StringObject } from "../runtime/values/values.js";
import { mismatch } from "./checks.js";
import { BOOL, BYTE, LENGTH, ofConstant, ofRange, ofTypes, UNKNOWN } from "./facts.js";
import type { BlockWriter, Emitters } from "./writer.js";

/** How far past a NewArray to look for the inserts that fill it. */
const LOOK_AHEAD = 200;

/** Holds a new Array back while it is filled, so that it is allocated once, at its full size. */
function newArray(w: BlockWriter, d: number): void {
  const ahead = w.instructions.slice(w.index + 1, w.index + LOOK_AHEAD);
  const replaced = ahead.findIndex(
    ({ opcode, operands }) => opcode?.operands[0]?.kind === "write" && operands[0] === d,
  );
  const capacity = ahead
    .slice(0, replaced < 0 ? undefined : replaced)
    .filter(({ opcode, operands }) => opcode?.name === "ArrayInsert" && operands[0] === d).length;
  w.allocate(ARRAY_SIZE + capacity * ELEMENT_SIZE);
  w.replace(d, ofTypes(Types.Array));
  if (!w.scope.fn.dropsWritesTo(d)) w.unbuilt.set(d, { elements: [], capacity });
}

function arrayInsert(w: BlockWriter, a: number, i: number, v: number): void {
  const value = w.read(v);
  const unbuilt = w.unbuilt.get(a);
  if (unbuilt && unbuilt.elements.length === w.fact(i).constant && unbuilt.elements.length < unbuilt.capacity) {
    if (w.fact(v).constant !== undefined) unbuilt.elements.push(value);
    else {
      const held = w.unit.variable(`${w.variable(a)}_${w.instruction.address}`);
      w.compute(`${held}=${value};`);
      unbuilt.elements.push(held);
    }
    return;
  }
  const index = w.read(i);
  const array = w.nonNull(a);
  const appends = `${index}===${array}.length&&${index}<${MAX_ELEMENTS}&&(m.room-=${ELEMENT_SIZE})>=0`;
  w.emit(
    `if(${appends})${array}[${index}]=${value};else${w.performAside(`ArrayInsert(m,${array},${index},${value})`)}`,
  );
  w.narrow(a, Types.Array);
}

/** Checks that a register holds a whole number from 0 up to, but not including, `limit`. */
function indexBelow(w: BlockWriter, register: number, limit: string): string {
  const index = w.number(register);
  const { whole, min, max } = w.fact(register);
  if (whole && min >= 0 && max < Number(limit)) return index;
  w.guard(`${whole ? "" : `(${index}|0)!==${index}||`}${min >= 0 ? "" : `${index}<0||`}!(${index}<${limit})`);
  learnIndex(w, register);
  return index;
}

function learnIndex(w: BlockWriter, register: number): void {
  const { constant, min, max } = w.fact(register);
  if (constant === undefined) w.learn(register, ofRange(Math.max(min, 0), Math.min(max, LENGTH.max), true));
}

/** Reads into `t`. No element is undefined, so this one test covers the index, and that there are elements at all. */
function element(w: BlockWriter, elements: string, i: number): void {
  w.guard(`(t=${elements}[${w.number(i)}])===undefined`);
  learnIndex(w, i);
}

/** Leaves the position of a key in `q`, and gives the code for the Map. A test and the access after it share one search. */
function find(w: BlockWriter, a: number, k: number): string {
  const map = w.object(a, Types.Map);
  const key = w.read(k);
  const { lookup } = w.state;
  if (lookup?.[0] === map && lookup[1] === key) return map;
  // A record's few keys come first. Tested here, each test has its own history for the processor to predict by.
  const first = `(t=${map}.entries)[0]===${key}?1:t[2]===${key}?3:t[4]===${key}?5:t[6]===${key}?7:`;
  const primitive = `${w.fact(k).constant === undefined ? "" : first}${map}.findPrimitive(${key})`;
  // A search for a method misses in every object before its class. `API_VERSION` would have to be looked up as a number.
  const noMore = w.unit.context.mayHoldApiVersion ? "" : `${map}.size<5&&${map}.index===null?0:`;
  const object = `${first}${noMore}${map}.findObject(${key})`;
  const PRIMITIVES = Types.Number | Types.Bool;
  const either = `typeof ${key}==="object"?${object}:${primitive}`;
  const search = w.is(k, PRIMITIVES) ? primitive : w.is(k, ~PRIMITIVES) ? object : either;
  w.compute(`${w.unit.variable("q")}=${search};`);
  w.state.lookup = [map, key];
  return map;
}

/** Appending a few characters costs no extra fuel. */
function concatenate(w: BlockWriter, d: number, left: number, right: number): void {
  const a = w.object(left, Types.String);
  const b = w.object(right, Types.String);
  const isShort = `(t=${a}.text.length)+(u=${b}.text.length)<${ROPE_LENGTH}&&(u=t<u?t:u)<${WORK_PER_FUEL}`;
  const hasRoom = `(m.room-=${STRING_SIZE}+u*${CHARACTER_SIZE})>=0`;
  const joined = `new StringObject(${a}.text+${b}.text,${a}.scalars+${b}.scalars,true)`;
  w.emit(`if(${isShort}&&${hasRoom})t=${joined};else${w.performAside(`StringConcat(m,${a},${b})`)}`);
  w.write(d, "t", ofTypes(Types.String));
}

/** The instructions that look at the text of a String and neither keep it nor ask which String it is. */
const READS_TEXT_ONLY = new Set(["ObjectEq", "ObjectNe", "StringConcat"]);

/** Whether the String that the present instruction puts in `register` is seen only by the next, and only for its text. */
function isOnlyRead(w: BlockWriter, register: number): boolean {
  const next = w.instructions[w.index + 1];
  if (next === undefined || next.fault || w.scope.fn.dropsWritesTo(register)) return false;
  const { name } = next.opcode!;
  const { operands } = next;
  if (operands[0] !== register && w.isLiveAfter(register, 1)) return false;
  if (name !== "Call" && name !== "Pcall") return READS_TEXT_ONLY.has(name);
  const args = operands.at(-1) as number[];
  const callee = operands.at(-2) === register ? undefined : w.fact(operands.at(-2) as number).callee;
  return (
    Boolean(callee?.native?.fastPath?.readsTextOnly) && args.indexOf(register) === 1 && args.lastIndexOf(register) === 1
  );
}

/** Strings of different lengths, and short ones that have been read before, are compared at no extra fuel. */
function objectEquality(name: "ObjectEq" | "ObjectNe") {
  return (w: BlockWriter, d: number, left: number, right: number): void => {
    const [a, b] = [w.readObject(left), w.readObject(right)];
    const slow = `${name}(m,${a},${b})`;
    if ((w.fact(left).types & w.fact(right).types & Types.String) === 0) w.perform(slow);
    else {
      const areStrings = [left, right]
        .flatMap((register) => mismatch(w, register, Types.String) ?? [])
        .map((test) => `!(${test})&&`);
      const isFree = `((u=${a}.text.length)!==${b}.text.length||u<${WORK_PER_FUEL}&&!${a}.joined&&!${b}.joined)`;
      const fast = `t=${a}.text${name === "ObjectEq" ? "===" : "!=="}${b}.text;`;
      w.emit(`if(${areStrings.join("")}${isFree})${fast}else${w.performAside(slow)}`);
    }
    w.write(d, "t", BOOL);
  };
}

function newClosure(w: BlockWriter, d: number, f: number, captures: number[]): void {
  const values = captures.map((register) => w.read(register));
  const fn = w.object(f, Types.Function);
  const { callee } = w.fact(f);
  if (callee?.captures !== captures.length) w.guard(`${fn}.captures!==${captures.length}`);
  w.allocate(closureSize(captures.length));
  const [c0 = null, c1 = null, c2 = null, ...rest] = values;
  const code = `new Closure(${fn},${c0},${c1},${c2},${rest.length > 0 ? `[${rest}]` : null})`;
  w.write(d, code, ofTypes(Types.Closure, callee));
}

export const OBJECT_EMITTERS: Emitters = {
  NewArray: newArray,
  ArrayLen(w, d: number, a: number) {
    const unbuilt = w.unbuilt.get(a);
    if (unbuilt) w.write(d, "", ofConstant(unbuilt.elements.length));
    else w.write(d, `${w.object(a, Types.Array)}.length`, LENGTH);
  },
  ArrayGet(w, d: number, a: number, i: number) {
    element(w, w.nonNull(a), i);
    w.narrow(a, Types.Array);
    w.write(d, "t", UNKNOWN);
  },
  ArraySet(w, a: number, i: number, v: number) {
    const value = w.read(v);
    const array = w.nonNull(a);
    w.emit(`${array}[${indexBelow(w, i, `${array}.length`)}]=${value};`);
    w.narrow(a, Types.Array);
  },
  ArrayInsert: arrayInsert,
  ArrayRemove(w, a: number, i: number) {
    const array = w.nonNull(a);
    const index = w.number(i);
    const pops = `${index}===${array}.length-1&&${index}>=0`;
    w.emit(`if(${pops})${array}.pop();else${w.performAside(`ArrayRemove(m,${array},${index})`)}`);
    w.narrow(a, Types.Array);
  },
  NewMap(w, d: number) {
    w.allocate(MAP_SIZE);
    w.write(d, "new MapObject()", ofTypes(Types.Map));
  },
  MapLen: (w, d: number, a: number) => w.write(d, `${w.object(a, Types.Map)}.size`, LENGTH),
  MapContains(w, d: number, a: number, key: number) {
    find(w, a, key);
    w.write(d, "q!==0", BOOL);
  },
  MapGet(w, d: number, a: number, key: number) {
    const map = find(w, a, key);
    w.guard("q===0");
    w.write(d, `${map}.entries[q]`, UNKNOWN);
  },
  MapSet(w, a: number, key: number, v: number) {
    const value = w.read(v);
    const map = find(w, a, key);
    w.emit(`if(q!==0)${map}.entries[q]=${value};else${w.performAside(`addEntry(m,${map},${w.read(key)},${value})`)}`);
    w.state.lookup = undefined;
  },
  MapRemove(w, a: number, key: number) {
    const map = find(w, a, key);
    w.guard("q===0");
    w.emit(`${map}.removeAt(q);`);
    w.state.lookup = undefined;
  },
  NewString(w, d: number, text: string) {
    const shared = isOnlyRead(w, d) ? w.unit.context.sharedString(text) : undefined;
    if (shared) return w.write(d, "", ofConstant(shared));
    w.allocate(STRING_SIZE);
    const { scalars } = StringObject.of(text);
    w.write(d, `new StringObject(${w.unit.text(text)},${scalars},${scalars !== text.length})`, ofTypes(Types.String));
  },
  StringLen: (w, d: number, s: number) => w.write(d, `${w.object(s, Types.String)}.scalars`, LENGTH),
  StringConcat: concatenate,
  ObjectEq: objectEquality("ObjectEq"),
  ObjectNe: objectEquality("ObjectNe"),
  LoadResource(w, d: number, id: string) {
    w.perform(`loadResource(m,${w.unit.text(id)})`);
    w.write(d, "t", ofTypes(Types.Buffer));
  },
  BufferLen: (w, d: number, b: number) => w.write(d, `${w.object(b, Types.Buffer)}.bytes.length`, LENGTH),
  BufferGet(w, d: number, b: number, i: number) {
    element(w, `${w.object(b, Types.Buffer)}.bytes`, i);
    w.write(d, "t", BYTE);
  },
  BufferSet(w, b: number, i: number, v: number) {
    const bytes = `${w.object(b, Types.Buffer)}.bytes`;
    const index = indexBelow(w, i, `${bytes}.length`);
    w.emit(`${bytes}[${index}]=${indexBelow(w, v, "256")};`);
  },
  NewClosure: newClosure,
};
