/** Reads and runs conformance cases: JSON lines, as upstream's `specs/Conformance/` describes their keys. */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { CompileError, compile, type SourceText } from "../../src/ges/compiler/index.js";
import { isHandler } from "../../src/ges/format/binding-kinds.js";
import { opcodeInfo, type Program, readProgram, writeProgram } from "../../src/ges/format/index.js";
import { externalTypeApi, messageApi, valueApi } from "./api.js";
import { EXTERNAL_TYPES } from "./environment.js";
import { at, expectEach, expectEqual, expectFields, type Json, Mismatch, mismatch, only } from "./expect.js";
import { expectErrors, linkDiagnostics, Session } from "./session.js";
import { Comparer } from "./transport.js";

const TIERS = { interpreted: false, compiled: "eager" } as const;

const SETUP_KEYS = `id kind level categories tags requires compile runtimeLimits comparison sources random publishSink
  externalTypeRegistry hostCount deferredPrograms nativeHandlers stepActions messageApi valueApi externalTypeApi`;

/** A seed is the one number in a case that may not fit a double, so it is read as text. */
export function readCases(folder: string): Json[] {
  const files = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".jsonl"));
  return files.sort().flatMap((name) =>
    readFileSync(join(folder, name), "utf8")
      .split("\n")
      .filter((line) => line.trim() !== "")
      .map((line) => JSON.parse(line.trim().replace(/("seed": *)(-?\d+)/, '$1"$2"'))),
  );
}

/** Each program goes through a `.gesb` file, whether or not the case asks for that. */
function compilePrograms({ id, case: setup, sourceTexts = [] }: Json): Map<string, Program> {
  const { debugInfo } = only(setup.compile ?? {}, "debugInfo", "binaryRoundTrip");
  const groups = new Map<string, SourceText[]>();
  sourceTexts.forEach((text: string, index: number) => {
    const descriptor = setup.sources?.[index] ?? { name: `${id.replace("/", ".")}.ges` };
    const { name, program = "main" } = only(descriptor, "name", "program");
    groups.set(program, [...(groups.get(program) ?? []), { name, text }]);
  });
  const build = (sources: SourceText[]): Program =>
    readProgram(writeProgram(compile(sources, { debugInfo, externalTypes: EXTERNAL_TYPES })));
  return new Map([...groups].map(([program, sources]) => [program, build(sources)]));
}

function compileDiagnostics(testCase: Json): CompileError["diagnostics"] {
  try {
    compilePrograms(testCase);
    return [];
  } catch (error) {
    if (error instanceof CompileError) return error.diagnostics;
    throw error;
  }
}

function expectMetadata(expected: Json, program: Program): void {
  const resources = ({ requiredRegisterCount, requiredCallStackDepth }: Json) => ({
    requiredRegisterCount,
    requiredCallStackDepth,
  });
  const handlers = program.bindings.filter(isHandler).map((binding) => {
    const name = program.strings[binding.name];
    const labels = binding.argumentNames.map((label) => program.strings[label]);
    return { name, signatureId: `${name}(${labels})`, ...resources(binding) };
  });
  const definitions = [...new Set(handlers.map(({ name }) => name))].map((name) => {
    const signatureIds = handlers.filter((handler) => handler.name === name).map(({ signatureId }) => signatureId);
    return { name, count: signatureIds.length, signatureIds };
  });
  const each = (actual: Json[]) => (list: Json) => expectEach(list, actual, expectFields, ({ name }) => name);
  expectFields(expected, {
    messageDefinitions: each(definitions),
    handlerResources: each(handlers),
    programResources: (json: Json) => expectFields(json, resources(program)),
  });
}

function expectOpcodes(expected: Json, { code }: Program): void {
  const count = (name: string): number => code.filter(({ opcode }) => opcodeInfo(opcode)!.name === name).length;
  const counts = (fits: (actual: number, wanted: number) => boolean) => (json: Json) => {
    const entries = Array.isArray(json) ? json.map((name) => [name, 0]) : Object.entries<number>(json);
    for (const [name, wanted] of entries) if (!fits(count(name), wanted)) at(name, () => mismatch(wanted, count(name)));
  };
  expectFields(expected, {
    contains: counts((actual) => actual > 0),
    excludes: counts((actual) => actual === 0),
    counts: counts((actual, wanted) => actual === wanted),
    minimumCounts: counts((actual, wanted) => actual >= wanted),
  });
}

function runKind(testCase: Json): void {
  const {
    case: setup,
    steps = [],
    expect = {},
  } = only(testCase, "id", "case", "sourceTexts", "steps", "expect", "origin");
  const comparer = new Comparer(only(setup, ...SETUP_KEYS.split(/\s+/)).comparison);
  const part = (key: string): Json => only(expect, key)[key];
  const main = (): Program => [...compilePrograms(testCase).values()][0]!;
  if (setup.kind !== "scriptApi" && steps.length > 0) mismatch("no steps", steps);
  const kinds: Record<string, () => void> = {
    scriptApi() {
      const programs = compilePrograms(testCase);
      for (const [tier, jit] of Object.entries(TIERS)) {
        for (let host = 0; host < (setup.hostCount ?? 1); host++) {
          at(tier, () => new Session(setup, programs, comparer, jit).run(steps, expect));
        }
      }
    },
    compileError: () => expectErrors(only(expect, "error", "errors"), compileDiagnostics(testCase)),
    loadError() {
      const session = new Session(setup, compilePrograms(testCase), comparer, false);
      expectErrors(
        only(expect, "error", "errors"),
        linkDiagnostics(() => session.loadPrograms()),
      );
      at("pendingCount", () => expectEqual(0, session.host.pendingCount));
    },
    compileMetadata: () => expectMetadata(part("metadata"), main()),
    bytecode: () => expectOpcodes(part("opcodes"), main()),
    messageApi: () => messageApi(setup.messageApi, part("message"), comparer),
    valueApi: () => valueApi(setup.valueApi, part("value"), comparer),
    externalTypeApi: () => externalTypeApi(setup.externalTypeApi, part("externalType")),
  };
  if (!Object.hasOwn(kinds, setup.kind)) throw new Mismatch(`the kind ${setup.kind} is not known`);
  kinds[setup.kind]!();
}

/** Why the case fails, or `undefined` if it passes. */
export function runCase(testCase: Json): string | undefined {
  try {
    runKind(testCase);
    return undefined;
  } catch (error) {
    if (error instanceof Mismatch) return `${error.path.join("/")}: ${error.message}`;
    return error instanceof CompileError ? error.message : `${(error as Error).stack}`;
  }
}
