import { expectChanges, type Value } from "../../../candle/runtime/values/values.js";
import { JsObject, PLAIN, type Props } from "../objects.js";

class Fields {
  mark = 0;

  constructor(
    readonly props: Props,
    readonly proto: JsObject,
    readonly flags: number,
    readonly data: Value,
  ) {}
}

Object.setPrototypeOf(Fields.prototype, JsObject.prototype);
Object.assign(Fields.prototype, { type: PLAIN, descriptors: null, heir: null });

const sample = new JsObject(PLAIN, null, null);
expectChanges(sample, { flags: 0, data: 0 });
expectChanges(new Fields(sample.props, sample, 0, null), { mark: 1, flags: 1, data: [] });

/**
 * Makes the same as `new JsObject(PLAIN, ...)`, for literals and `new`. The engine inlines one small constructor where
 * it would not a chain of them, and the fields that seldom change are left on the prototype until they do.
 */
export const PlainObject = Fields as unknown as new (...fields: ConstructorParameters<typeof Fields>) => JsObject;
