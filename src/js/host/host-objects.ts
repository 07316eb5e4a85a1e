/** Instances of the host's classes, which a script uses in place. It reaches only the members that the host has listed. */
import { UsageError } from "../../candle/runtime/errors.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { StringObject, type Value } from "../../candle/runtime/values/values.js";
import { notSavable } from "../../candle/snapshot/errors.js";
import { Attribute, Flag, JsObject, objectType, PLAIN } from "../runtime/objects.js";
import { realmOf } from "../runtime/realm.js";
import type { Bridge } from "./bridge.js";
import { type AnyFunction, bridges, type HostTarget } from "./host-functions.js";

// biome-ignore lint/suspicious/noExplicitAny: a list of these has a different class in each
export interface HostClass<T extends object = any> {
  readonly class: abstract new (...args: never) => T;
  /** In saves and messages. By default the class's own name, which a minifier may change. */
  readonly name?: string;
  /** The properties that a script can read. */
  readonly read?: readonly (keyof T & string)[];
  /** Those that it can read and assign. */
  readonly write?: readonly (keyof T & string)[];
  readonly methods?: readonly (keyof T & string)[];
  /** What a save stores for an instance, such as its id. It must survive `JSON.stringify`. */
  save?(object: T): unknown;
  // biome-ignore lint/suspicious/noExplicitAny: it is whatever `save` gave
  restore?(saved: any): T;
}

export const HOST_OBJECT = objectType("HostObject", () => new HostObject(null, {}, undefined));

export class HostObject extends JsObject {
  constructor(
    proto: JsObject | null,
    public target: object,
    public hostClass: HostClass | undefined,
  ) {
    super(HOST_OBJECT, null, proto);
    // A property of the script's own would be lost whenever the host gave the object anew.
    this.flags = Flag.Closed;
  }

  override save(): Value[] {
    const hostClass = this.hostClass!;
    const name = nameOf(hostClass);
    if (!hostClass.save || !hostClass.restore)
      throw notSavable(`the script holds a ${name}, whose class lacks save or restore`);
    return [StringObject.of(name), StringObject.of(JSON.stringify([hostClass.save(this.target)]))];
  }

  override restore([name, json]: readonly Value[], machine?: Machine): void {
    if (!(name instanceof StringObject && json instanceof StringObject)) throw new Error("A host object is damaged");
    const classes = bridges.get(machine!)?.classes;
    const hostClass = classes?.named(name.text);
    if (!hostClass?.restore)
      throw new Error(`No class among the script's options can restore a ${name.text.slice(0, 100)}`);
    const target: unknown = hostClass.restore(JSON.parse(json.text)[0]);
    if (!(target instanceof hostClass.class))
      throw new Error(`The restore function of ${name.text} gave no ${name.text}`);
    this.hostClass = hostClass;
    this.target = target as object;
    this.inheritFrom(classes!.prototypeFor(hostClass));
    classes!.remember(this);
  }
}

export function nameOf(hostClass: HostClass): string {
  return hostClass.name ?? hostClass.class.name;
}

/** The host classes of one script. */
export class HostClasses {
  private readonly prototypes = new Map<HostClass, JsObject>();
  private readonly objects = new WeakMap<object, HostObject>();

  constructor(
    private readonly bridge: Bridge,
    private readonly list: readonly HostClass[],
  ) {
    if (!Array.isArray(list) || list.some((entry) => typeof entry?.class !== "function")) {
      throw new UsageError("classes must be an array of objects such as { class: Entity, read: [...] }");
    }
    if (new Set(list.map(nameOf)).size < list.length) throw new UsageError("Two of the classes have the same name");
    for (const hostClass of list) {
      for (const [role, key, fn] of membersOf(hostClass)) {
        bridge.given.set(memberName(hostClass, role, key), { fn, owner: undefined, memberOf: hostClass.class });
      }
    }
  }

  named(name: string): HostClass | undefined {
    return this.list.find((hostClass) => nameOf(hostClass) === name);
  }

  /** The script's one object for an instance. Of several classes that fit, the most derived is taken. */
  objectFor(instance: object): HostObject | undefined {
    const known = this.objects.get(instance);
    if (known) return known;
    let best: HostClass | undefined;
    for (const candidate of this.list) {
      if (instance instanceof candidate.class && (!best || candidate.class.prototype instanceof best.class))
        best = candidate;
    }
    return best && this.remember(new HostObject(this.prototypeFor(best), instance, best));
  }

  remember(object: HostObject): HostObject {
    this.objects.set(object.target, object);
    return object;
  }

  prototypeFor(hostClass: HostClass): JsObject {
    let prototype = this.prototypes.get(hostClass);
    if (prototype !== undefined) return prototype;
    const { bridge } = this;
    prototype = new JsObject(PLAIN, null, realmOf(bridge.machine).prototypes.Object);
    const member = (role: Role, key: string): Value => {
      const name = memberName(hostClass, role, key);
      return bridge.given.has(name) ? bridge.closureOf(name, bridge.given.get(name) as HostTarget) : null;
    };
    for (const [role, key] of membersOf(hostClass)) {
      if (role === "call") prototype.put(key, member(role, key), 0);
      else prototype.put(key, member("get", key), Attribute.Accessor | Attribute.Enumerable, member("set", key));
    }
    prototype.flags |= Flag.Closed;
    prototype.becomePrototype();
    this.prototypes.set(hostClass, prototype);
    return prototype;
  }
}

type Role = "get" | "set" | "call";

function memberName(hostClass: HostClass, role: Role, key: string): string {
  return `${role} ${nameOf(hostClass)}.${key}`;
}

function* membersOf({ read = [], write = [], methods = [] }: HostClass): Generator<[Role, string, AnyFunction]> {
  for (const key of new Set([...read, ...write])) {
    yield [
      "get",
      key,
      function () {
        return this[key];
      },
    ];
  }
  for (const key of write) {
    yield [
      "set",
      key,
      function (value) {
        this[key] = value;
      },
    ];
  }
  for (const key of methods) {
    yield [
      "call",
      key,
      function (...args) {
        return this[key](...args);
      },
    ];
  }
}
