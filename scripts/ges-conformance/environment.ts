/** The extensions and external types that upstream's Environment specification gives every case. */
import {
  decodeValue,
  type Extensions,
  ExternalType,
  encodeValue,
  Fault,
  type Host,
  MessageFormatError,
  type Plain,
  Point,
  Vector,
} from "../../src/ges/index.js";
import { doubleOf, measure, unitOf } from "../../src/ges/runtime/values.js";

const FULL_TURN = 360;
const wrapped = (degrees: number): number => ((degrees % FULL_TURN) + FULL_TURN) % FULL_TURN;

function withCodec(codec: (value: Plain) => Plain, value: Plain): Plain {
  try {
    return codec(value);
  } catch (error) {
    throw error instanceof MessageFormatError ? new Fault(error.type) : error;
  }
}

export function extensionsFor(host: () => Host): Extensions {
  const failing = (error: () => Error, inScope: boolean) => (): never => {
    if (inScope) {
      host().random.push(7);
      host().random.integer(1, 100);
    }
    throw error();
  };
  const unexpected = (): Error => new Error("The test's extension failed");
  const declared = (): Error => new Fault("test.declaredFault");
  return {
    math: {
      "floor(_)": (value: Plain) => measure(Math.floor(doubleOf(value)), unitOf(value)),
      max: (...values: Plain[]) => (values.length > 0 ? Math.max(...values.map(doubleOf)) : null),
    },
    nav: {
      "shortestTurn(from,to)": (from: Plain, to: Plain) =>
        measure(wrapped(doubleOf(to) - doubleOf(from) + 540) - 180, "°"),
      "isNorth(_)": (angle: Plain) => wrapped(doubleOf(angle)) <= 45 || wrapped(doubleOf(angle)) >= 315,
    },
    test: {
      "vectorSum(_)": (v: Plain) => (v instanceof Vector ? measure(v.x + v.y + v.z, v.unit) : null),
      "toJson(_)": (value: Plain) => withCodec(encodeValue, value),
      "fromJson(_)": (text: Plain) => (typeof text === "string" ? withCodec(decodeValue, text) : null),
      "echo(_)": (value: Plain) => value,
      "notify(_)"(value: Plain) {
        host().emit("Effect", { value });
        return value;
      },
      "truth()": () => true,
      "fail()": failing(unexpected, false),
      "declaredFault()": failing(declared, false),
      "failWithRandomScope()": failing(unexpected, true),
      "declaredFaultWithRandomScope()": failing(declared, true),
    },
  };
}

/** A type whose one constructor takes its first `count` fields. */
function probe(
  name: string,
  fields: Record<string, string>,
  count: number,
  create: (args: Plain) => Plain,
): ExternalType {
  return new ExternalType({ name, fields, constructors: [Object.keys(fields).slice(0, count)], create });
}

const AIM_FIELDS = {
  bearing: "Quantity(degree)",
  range: "Quantity(m)",
  steps: "Quantity(m)",
  direction: "Vector(m)",
  checksum: "Number",
};

function callbackProbe({ failure, context }: Plain): Plain {
  const [, moment, manner] = /^(constructor|field)(Unexpected|Declared)$/.exec(failure) ?? [];
  if (!moment || !/^(none|program|handler|both)$/.test(context)) return null;
  const fail = (symbol: string): never => {
    if (manner === "Unexpected") throw new Error("The test's external type failed");
    throw new Fault("test.callbackFault", undefined, {
      symbol,
      programName: /program|both/.test(context) ? "reported.program" : undefined,
      handlerName: /handler|both/.test(context) ? "Reported()" : undefined,
    });
  };
  if (moment === "constructor") fail("CallbackProbe");
  return {
    failure,
    context,
    get value() {
      return fail("CallbackProbe.value");
    },
  };
}

function readProbe({ failOther }: Plain): Plain {
  let reads = 0;
  return {
    failOther,
    get count() {
      return ++reads;
    },
    get other() {
      if (failOther) throw new Error("The test's field failed");
      return 0;
    },
  };
}

export const EXTERNAL_TYPES = [
  probe("Aim", AIM_FIELDS, 4, (args) => ({
    ...args,
    checksum: Math.trunc(doubleOf(args.bearing) + doubleOf(args.range) + doubleOf(args.steps)),
  })),
  probe("CallbackProbe", { failure: "Text", context: "Text", value: "Number" }, 2, callbackProbe),
  probe("ReadProbe", { failOther: "Boolean", count: "Number", other: "Number" }, 1, readProbe),
  probe(
    "SpatialProbe",
    { vector: "Vector", point: "Point", storedVector: "Vector", storedPoint: "Point" },
    2,
    (args) => ({
      ...args,
      storedVector: new Vector(1, 2, 3, "m"),
      storedPoint: new Point(4, 5, 6, "s"),
    }),
  ),
];

/** Stands in for `Aim` where a case asks for a constructor that does not match. */
export const MISMATCHED_TYPES = [probe("Aim", AIM_FIELDS, 1, (args) => args)];
