/** Types that the host defines, whose values are its own objects. */
import { hasForm } from "../format/names.js";
import { TypeKind } from "../format/opcodes.js";
import type { Import } from "../interpreter/linkage.js";
import { type Cast, castTo, toNumber, toUnit, typeNameOf } from "../runtime/casts.js";
import { UNITS_BY_NAME } from "../runtime/construct.js";
import { callbackFailure } from "../runtime/errors.js";
import { layoutOf } from "../runtime/maps.js";
import { repeatedLabel } from "../runtime/messages.js";
import { type ExternalFields, ExternalValue, type Value } from "../runtime/values.js";
import { type Arguments, checkedName, externals, toPlain, toValue } from "./plain.js";

export interface ExternalTypeOptions<Instance extends object> {
  readonly name: string;
  /**
   * The properties that scripts may read, each with the type that it is converted to: one such as `Number`, `Text` or
   * `Quantity(m)`, `Vector(m)` or `Point(m)` for one with that unit, or `Any`.
   */
  readonly fields: Readonly<Record<string, string>>;
  /** The labels of each way to construct one. Each is a field, and has its type. */
  readonly constructors?: readonly (readonly string[])[];
  /** Makes an instance from a constructor's arguments. `null` gives the script nothing. */
  create?(args: Arguments): Instance | null | undefined;
}

export interface ExternalField {
  readonly name: string;
  readonly type?: string;
}

function converterFor(type: string): Cast {
  const [, base = "", unitName] = /^:?(\w+)(?:\((.*)\))?$/.exec(type) ?? [];
  const unit = UNITS_BY_NAME.get(unitName);
  if (!hasForm(base, "type") || (unitName !== undefined && unit === undefined))
    throw new TypeError(`${type} is not a type`);
  if (base === "Any") return (value) => value;
  if (base === "Quantity") return (value) => toUnit(value, unit ?? "");
  if (base === "Number") return toNumber;
  if (!Object.hasOwn(TypeKind, base)) return (value) => (typeNameOf(value) === base ? value : null);
  const cast = castTo(TypeKind[base as keyof typeof TypeKind]);
  return unit === undefined ? cast : (value) => toUnit(toUnit(cast(value), ""), unit);
}

/** Give it to the compiler and to the host, both as `externalTypes`. */
export class ExternalType<Instance extends object = object> {
  readonly name: string;
  readonly fields: readonly ExternalField[];
  readonly constructors: readonly (readonly ExternalField[])[];
  readonly #converters: Map<string, Cast>;
  readonly #view: ExternalFields;
  readonly #create: ExternalTypeOptions<Instance>["create"];

  constructor({ name, fields, constructors = [], create }: ExternalTypeOptions<Instance>) {
    this.name = checkedName("type name", name, "type");
    this.fields = Object.entries(fields).map(([field, type]) => ({
      name: checkedName("field name", field, "plain"),
      ...(type !== "Any" && { type }),
    }));
    if (constructors.length > 0 && !create) throw new TypeError(`${name} has constructors, so it needs create`);
    this.constructors = constructors.map((labels) => {
      const parameters = labels.map((label) => this.fields.find((field) => field.name === label));
      if (parameters.includes(undefined) || repeatedLabel(labels)) {
        throw new TypeError(`The labels of ${name}(${labels}) must be distinct fields`);
      }
      return parameters as ExternalField[];
    });
    this.#create = create;
    this.#converters = new Map(this.fields.map(({ name, type = "Any" }) => [name, converterFor(type)]));
    const { shape } = layoutOf([...this.#converters.keys()], true);
    this.#view = { name: this.name, shape, read: (object, field) => this.#read(object, field) };
  }

  /** Makes one of the host's objects a value of this type, from now on, and gives it back. */
  adopt(object: Instance): Instance {
    if (externals.get(object)?.type !== this.#view) externals.set(object, new ExternalValue(this.#view, object));
    return object;
  }

  #read(object: object, field: string): Value {
    const convert = this.#converters.get(field);
    if (!convert) return null;
    try {
      const value = toValue((object as Arguments)[field], 0);
      return value === null ? null : convert(value);
    } catch (thrown) {
      const symbol = `${this.name}.${field}`;
      throw callbackFailure(thrown, "externalFieldAccessFailed", `Reading ${symbol}`, symbol);
    }
  }

  /** For the runtime's own use: the constructor with these labels, in any order. */
  constructorFor(labels: readonly string[]): Import | undefined {
    const parameters = this.constructors.find(
      (fields) => fields.length === labels.length && fields.every(({ name }) => labels.includes(name)),
    );
    return parameters && ((values, given) => this.#construct(parameters, values, given));
  }

  /** An argument that cannot be converted makes the result nothing. */
  #construct(parameters: readonly ExternalField[], values: readonly Value[], labels: readonly string[]): Value {
    if (values.length !== parameters.length || labels.length !== values.length) return null;
    const args: Arguments = {};
    for (const { name, type } of parameters) {
      const position = labels.indexOf(name);
      const value = position < 0 ? null : this.#converters.get(name)!(values[position]!);
      if (value === null && type !== undefined) return null;
      args[name] = toPlain(value, 0);
    }
    try {
      const object = this.#create!(args);
      return object === null || object === undefined ? null : externals.get(this.adopt(object))!;
    } catch (thrown) {
      throw callbackFailure(thrown, "externalConstructorFailed", `Constructing :${this.name}`, this.name);
    }
  }
}
