/** The kinds of case that use the API for values and messages, and run no script. */
import { toValue } from "../../src/ges/host/plain.js";
import * as ges from "../../src/ges/index.js";
import { lengthOf } from "../../src/ges/runtime/access.js";
import { typeNameOf } from "../../src/ges/runtime/casts.js";
import { toLiteral } from "../../src/ges/runtime/format.js";
import { hasValue, truthOf } from "../../src/ges/runtime/logic.js";
import { numberOf, unitOf } from "../../src/ges/runtime/values.js";
import { type Actuals, expectEqual, expectFields, holds, type Json, Mismatch, only } from "./expect.js";
import { type Comparer, messageFrom, valueFrom } from "./transport.js";

/** Where other implementations hash a value, this one keys its tables by the value's literal. */
function haveOneKey(a: ges.Plain, b: ges.Plain): boolean {
  return toLiteral(toValue(a, 0)) === toLiteral(toValue(b, 0));
}

function signatureFrom(json: Json): ges.Signature {
  const { name, parameters = [] } = only(json, "name", "parameters");
  return toValue(new ges.Signature(name, parameters), 0) as ges.Signature;
}

function describeMessage(setup: Json, comparer: Comparer): Actuals {
  const signature = signatureFrom(setup.signature);
  let message = setup.json === undefined ? messageFrom(setup.message) : ges.decodeMessage(setup.json);
  if (setup.roundTripJson) message = ges.decodeMessage(ges.encodeMessage(message));
  const lazily = (actual: () => unknown) => (expected: unknown) => expectEqual(expected, actual());
  const comparisons = (name: string, value: ges.Plain, other: () => ges.Plain): Actuals => ({
    [`${name}Equals`]: lazily(() => ges.valuesEqual(value, other())),
    [`${name}HashEquals`]: lazily(() => haveOneKey(value, other())),
  });
  return {
    name: signature.name,
    signatureId: signature.id,
    messageSignatureId: message.signature,
    matches: signature.id === message.signature,
    argumentCount: message.values.length,
    json: lazily(() => ges.encodeMessage(message)),
    ...comparisons("signature", signature, () => signatureFrom(setup.compareSignature)),
    ...comparisons("handler", signature, () => signatureFrom(setup.compareHandler)),
    ...comparisons("message", message, () => messageFrom(setup.compareMessage)),
    conformanceEquals: lazily(() => holds(() => comparer.message(setup.compareConformanceMessage, message.inner))),
    createdMessageSignatureId: lazily(() => new ges.Message(signature, setup.createArguments.map(valueFrom)).signature),
  };
}

function errorCode(error: unknown, setup: Json): string {
  if (error instanceof ges.MessageFormatError) return error.type;
  if (!(error instanceof TypeError)) throw error;
  if (!Array.isArray(setup.message.args ?? [])) return "invalidArgumentsShape";
  return error.message.endsWith("stands twice") ? "duplicateArgumentName" : "invalidMessage";
}

export function messageApi(setup: Json, expected: Json, comparer: Comparer): void {
  const keys = ["compareSignature", "compareMessage", "compareConformanceMessage", "compareHandler", "createArguments"];
  only(setup, "signature", "message", "json", "roundTripJson", ...keys);
  let actuals: Actuals;
  try {
    actuals = { ...describeMessage(setup, comparer), error: null };
  } catch (error) {
    actuals = { error: errorCode(error, setup) };
    if (!expected.error) throw new Mismatch(`${error}`);
  }
  expectFields(expected, actuals);
}

export function valueApi(setup: Json, expected: Json, comparer: Comparer): void {
  only(setup, "value", "equalTo", "notEqualTo", "mutateSourceAfterCreate");
  const [plain, equal, unequal] = [setup.value, setup.equalTo, setup.notEqualTo].map((json) => json && valueFrom(json));
  const value = toValue(plain, 0);
  const equalities = {
    equal: setup.equalTo && ges.valuesEqual(plain, equal),
    equalHash: setup.equalTo && haveOneKey(plain, equal),
    notEqual: setup.notEqualTo && !ges.valuesEqual(plain, unequal),
  };
  if (setup.mutateSourceAfterCreate) {
    if (plain instanceof Map) plain.clear();
    else if (plain instanceof ges.Dice) (plain.rolls as number[]).fill(1);
    else for (const key of Object.keys(plain)) plain[key] = null;
  }
  expectFields(expected, {
    ...equalities,
    normalized: (json: Json) => comparer.value(json, value),
    isNumeric: numberOf(value) !== undefined,
    hasValue: hasValue(value),
    isNothing: value === null,
    hasUnit: unitOf(value) !== "",
    asBoolean: truthOf(value) === true,
    length: lengthOf(value),
    customTypeName: typeNameOf(value),
  });
}

export function externalTypeApi(setup: Json, expected: Json): void {
  const types = only(setup, "typeNames").typeNames.map((name: string) => new ges.ExternalType({ name, fields: {} }));
  let error: string | undefined;
  try {
    new ges.Host({ externalTypes: types });
  } catch (thrown) {
    if (!(thrown instanceof TypeError)) throw thrown;
    error = "duplicateTypeName";
  }
  expectFields({ error: null, ...expected }, { error, typeCount: types.length });
}
