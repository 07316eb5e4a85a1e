/** One host that goes through a case's steps, and what it is seen to do. */
import * as ges from "../../src/ges/index.js";
import { EXTERNAL_TYPES, extensionsFor, MISMATCHED_TYPES } from "./environment.js";
import {
  type Actuals,
  at,
  expectEach,
  expectEqual,
  expectFields,
  holds,
  type Json,
  Mismatch,
  mismatch,
  only,
} from "./expect.js";
import { type Comparer, describeDiagnostic, expectDiagnostic, messageFrom } from "./transport.js";

const MAX_CLOCK = 2n ** 63n - 1n;
const REGISTRIES: Record<string, ges.ExternalType[]> = {
  environment: EXTERNAL_TYPES,
  absent: [],
  mismatch: MISMATCHED_TYPES,
};
const START_STATES = { ready: "ready", error: "runtimeError", limit: "runtimeLimitReached", pending: "pending" };

/** What has happened since the last comparison. */
class Events {
  readonly local: ges.Message[] = [];
  readonly outbound: ges.Message[] = [];
  readonly limits: ges.LimitEvent[] = [];
  readonly diagnostics: ges.Diagnostic[] = [];
  readonly trace: Actuals[] = [];
}

function randomOptions(random: Json = { seed: 0 }): ges.HostOptions {
  const { seed, sequence, entropy } = only(random, "seed", "sequence", "entropy");
  if (entropy) return { seed: Buffer.from(entropy, "hex") };
  return { seed: BigInt(seed ?? 0), randomSequence: sequence?.map(Number) };
}

function expectLimit(expected: Json, { name, limit, message }: ges.LimitEvent): void {
  const detailContains = (part: string): unknown => message.includes(part) || mismatch(part, message);
  expectFields(expected, { name, limit, any: true, detailContains });
}

/** `error` must match one of the diagnostics, and `errors` all of them in order. */
export function expectErrors(
  { error, errors }: Json,
  diagnostics: readonly Parameters<typeof expectDiagnostic>[1][],
): void {
  if (errors) at("errors", () => expectEach(errors, diagnostics, expectDiagnostic, describeDiagnostic));
  if (errors && !error) return;
  if (diagnostics.some((diagnostic) => holds(() => expectDiagnostic(error, diagnostic)))) return;
  const nearest = diagnostics.find(({ code }) => code === error.code);
  at("error", () =>
    nearest ? expectDiagnostic(error, nearest) : mismatch(error, diagnostics.map(describeDiagnostic)),
  );
}

export class Session {
  readonly host: ges.Host;
  private events = new Events();
  private clock = 0n;
  private readonly instances = new Map<string, ges.Instance>();
  private readonly subscriptions = new Map<string, ges.Subscription>();
  private readonly natives = new Map<string, Json>();
  /** A mismatch in a native handler, which the host would take for the handler's own failure. */
  private hidden: Mismatch | undefined;

  constructor(
    private readonly setup: Json,
    private readonly programs: ReadonlyMap<string, ges.Program>,
    private readonly comparer: Comparer,
    jit: ges.HostOptions["jit"],
  ) {
    const { publishSink = "accept", externalTypeRegistry = "environment" } = setup;
    if (!["accept", "absent", "reject", "throw"].includes(publishSink)) mismatch("a known publishSink", publishSink);
    const publish = (message: ges.Message): boolean => {
      this.events.outbound.push(message);
      if (publishSink === "throw") throw new Error("The test's sink failed");
      return publishSink === "accept";
    };
    this.host = new ges.Host({
      ...randomOptions(setup.random),
      jit,
      limits: setup.runtimeLimits,
      extensions: extensionsFor(() => this.host),
      externalTypes: REGISTRIES[externalTypeRegistry] ?? mismatch("a known registry", externalTypeRegistry),
      publish: publishSink === "absent" ? undefined : publish,
      clock: () => this.clock,
      observer: this.observer(),
    });
  }

  private observer(): ges.Observer {
    const trace = (event: string, fields: Actuals, message?: ges.Message): void => {
      const compare = message && { message: (json: Json) => this.comparer.message(json, message.inner) };
      this.events.trace.push({ event, ...compare, ...fields });
    };
    const dispatch =
      (event: string) =>
      (message: ges.Message, signatureId: string, { id }: ges.Dispatch) =>
        trace(event, { signatureId, id: `${id}` }, message);
    return {
      emitted: (message, accepted, id) => {
        this.events.local.push(message);
        trace("emit", { accepted, id: `${id}` }, message);
      },
      published: (message, result) => {
        this.events.local.push(message);
        trace("publish", { result: (json: Json) => expectFields(json, { ...result }) }, message);
      },
      scheduled: (message, { id, deadline, publish }) =>
        trace("scheduled", { id: `${id}`, deadline: `${deadline}`, publish }, message),
      discarded: (id) => trace("scheduledDiscarded", { id: `${id}` }),
      dispatchStarted: dispatch("dispatchStarted"),
      dispatchCompleted: dispatch("dispatchCompleted"),
      limit: (event) => {
        this.events.limits.push(event);
        trace("runtimeLimit", { runtimeLimit: (json: Json) => expectLimit(json, event) });
      },
      error: (diagnostic) => {
        this.events.diagnostics.push(diagnostic);
        trace("diagnostic", { diagnostic: (json: Json) => expectDiagnostic(json, diagnostic) });
      },
    };
  }

  loadPrograms(): void {
    for (const id of this.programs.keys()) if (!this.setup.deferredPrograms?.includes(id)) this.load(id);
  }

  run(steps: readonly Json[], expected: Json): void {
    const { initialization = {}, steps: byStep = {} } = only(expected, "initialization", "steps");
    const ids = steps.map(({ step }) => step);
    at("steps", () => only(byStep, ...ids));
    at("stepActions", () => only(this.setup.stepActions ?? {}, ...ids));
    this.loadPrograms();
    (this.setup.nativeHandlers ?? []).forEach((native: Json, index: number) => {
      const id = native.id ?? `native-${`${index + 1}`.padStart(4, "0")}`;
      this.natives.set(id, native);
      if (native.initiallySubscribed ?? true) this.subscribe(id);
    });
    const pump = initialization.pump === "start" ? "start" : "completion";
    if (this.host.start().state === "ready" && pump === "completion") this.host.run();
    at("initialization", () => this.compare(initialization, { pump }));
    for (const step of steps) at(step.step, () => this.step(step, byStep[step.step] ?? {}));
  }

  private step(row: Json, { input = {}, ...expected }: Json): void {
    const { step, receive, pump, budget } = only(row, "step", "receive", "pump", "budget");
    if (!["completion", "frames", "frame", "enqueue"].includes(pump)) mismatch("a known pump", pump);
    for (const action of this.setup.stepActions?.[step] ?? []) this.act(action);
    const accepted = this.host.receive(messageFrom({ name: receive, ...input }));
    let paused = false;
    let state: ges.RunResult["state"] | undefined;
    for (let more = this.host.isReady && pump !== "enqueue"; more; ) {
      const result = this.host.run(pump === "completion" ? Infinity : Number(budget));
      state = result.state;
      paused ||= state === "paused";
      more = pump === "frames" && (state === "paused" || (state === "error" && !this.host.isIdle));
    }
    this.compare({ accepted: true, ...expected }, { accepted, paused, waiting: state === "waiting" });
  }

  private compare(expected: Json, actuals: Actuals): void {
    if (this.hidden) throw this.hidden;
    const { local, outbound, limits, diagnostics, trace } = this.events;
    const messages = (actual: ges.Message[]) => (list: Json) =>
      expectEach(list, actual, (json, message) => this.comparer.message(json, message.inner));
    const starts = [...this.instances].map(([id, { startResult }]) => [
      id,
      START_STATES[startResult?.state ?? "pending"],
    ]);
    expectFields(
      { diagnostics: [], local: [], outbound: [], ...expected },
      {
        ...actuals,
        diagnostics: (list: Json) => expectEach(list, diagnostics, expectDiagnostic, describeDiagnostic),
        local: messages(local),
        outbound: messages(outbound),
        runtimeLimits: (json: Json) => expectLimits(json, limits),
        trace: (list: Json) => expectEach(list, trace, expectFields, ({ event }) => event),
        hostReady: this.host.isReady,
        programStarts: (json: Json) => expectFields(json, Object.fromEntries(starts)),
        idleDurationMicroseconds: `${this.host.idleDuration ?? "none"}`,
      },
    );
    this.events = new Events();
  }

  private load(id: string): true {
    if (!this.instances.get(id)?.isAttached) this.instances.set(id, this.host.load(this.programs.get(id)!));
    return true;
  }

  private subscribe(id: string): true {
    if (this.subscriptions.get(id)?.isSubscribed) return true;
    const native = this.natives.get(id);
    const keys =
      "id message parameters messageName priority initiallySubscribed throw actions emit faultCode faultContext";
    const { message: name, parameters = [], messageName, priority } = only(native, ...keys.split(" "));
    const handle: ges.Handler = (_, message) => {
      try {
        this.handle(native, message);
      } catch (error) {
        if (error instanceof Mismatch) this.hidden ??= error;
        throw error;
      }
    };
    this.subscriptions.set(id, this.host.on(messageName ? name : `${name}(${parameters})`, handle, { priority }));
    return true;
  }

  private handle(native: Json, received: ges.Message): void {
    if (native.throw) throw new Error("The test's handler failed");
    if (native.faultCode) {
      const { programName, handlerName } = only(native.faultContext ?? {}, "programName", "handlerName");
      throw new ges.Fault(native.faultCode, undefined, { programName, handlerName });
    }
    for (const action of native.actions ?? []) this.act(action);
    for (const { forwardArguments, ...json } of native.emit ?? []) {
      const message = messageFrom(json);
      this.host.emit(
        forwardArguments ? new ges.Message(new ges.Signature(json.name, received.labels), received.values) : message,
      );
    }
  }

  private act({ expectResult, expectError: error, expectErrors: errors, ...action }: Json): void {
    const operations: Record<string, (argument: string) => boolean> = {
      loadProgram: (id) => this.load(id),
      detachProgram: (id) => this.instances.get(id)?.detach() ?? false,
      subscribeHandler: (id) => this.subscribe(id),
      unsubscribeHandler: (id) => this.subscriptions.get(id)?.unsubscribe() ?? false,
      advanceMicroseconds: (amount) => {
        const fits = this.clock + BigInt(amount) <= MAX_CLOCK;
        if (fits) this.clock += BigInt(amount);
        return fits;
      },
    };
    for (const [name, argument] of Object.entries<string>(only(action, ...Object.keys(operations)))) {
      const perform = (): boolean => operations[name]!(argument);
      at(name, () => {
        if (error || errors) return expectErrors({ error, errors }, linkDiagnostics(perform));
        const result = perform();
        expectEqual(expectResult ?? result, result);
      });
    }
  }
}

export function linkDiagnostics(load: () => unknown): readonly ges.Diagnostic[] {
  try {
    load();
    return [];
  } catch (error) {
    if (error instanceof ges.GesError) return error.diagnostics;
    throw error;
  }
}

/** Those to include must occur in order, and those to exclude nowhere. */
function expectLimits(expected: Json, limits: readonly ges.LimitEvent[]): void {
  const { include = [], exclude = [] } = only(expected, "include", "exclude");
  const find = (json: Json, from: number): number =>
    limits.findIndex((event, index) => index >= from && holds(() => expectLimit(json, event)));
  let next = 0;
  for (const json of include)
    next =
      find(json, next) + 1 ||
      mismatch(
        json,
        limits.map(({ message }) => message),
      );
  for (const json of exclude) if (find(json, 0) >= 0) mismatch({ not: json }, limits[find(json, 0)]!.message);
}
