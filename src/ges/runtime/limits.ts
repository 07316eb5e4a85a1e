/** What a handler may use, and the meter that operations charge. */

/** A limit of zero or less is no limit, except where noted. All but the first three start anew with each handler. */
export interface Limits {
  /** Messages that one call of `run` completes. */
  readonly maxProcessedEventsPerRun: number;
  /** Messages that wait, delayed ones included. */
  readonly maxQueuedMessagesPerRun: number;
  /** The estimated memory that messages ready to run hold, and apart from that, each program's delayed ones. */
  readonly maxQueuedBytes: number;
  /** Opcodes. */
  readonly maxExecutionSteps: number;
  /** Registers of all active calls. Zero or less gives the default. */
  readonly maxRegisterValues: number;
  readonly maxLoopIterations: number;
  /** Zero allows no calls. */
  readonly maxCallDepth: number;
  /** Zero allows no scopes. At most 65,535. */
  readonly maxRandomScopeDepth: number;
  /** The length of a range that is counted through or made a list. */
  readonly maxRangeItems: number;
  /** The length of a collection that a selector builds. */
  readonly maxGeneratedCollectionItems: number;
  readonly maxDiceCount: number;
  readonly maxDiceSides: number;
  /** What opcodes do that depends on the size of values. Copying one item, or reading four characters, is one unit. */
  readonly maxWork: number;
  /** In UTF-16 units. */
  readonly maxTextLength: number;
  /** The length of a collection that an operator makes. */
  readonly maxCollectionItems: number;
  /** How deeply a new collection may nest. Checking takes time, so by default only `WALK_DEPTH` applies. */
  readonly maxValueDepth: number;
}

export const DEFAULT_LIMITS: Limits = Object.freeze({
  maxProcessedEventsPerRun: 64,
  maxQueuedMessagesPerRun: 0,
  maxQueuedBytes: 2 ** 26,
  maxExecutionSteps: 100_000,
  maxRegisterValues: 512,
  maxLoopIterations: 100_000,
  maxCallDepth: 64,
  maxRandomScopeDepth: 16,
  maxRangeItems: 10_000,
  maxGeneratedCollectionItems: 10_000,
  maxDiceCount: 1000,
  maxDiceSides: 1_000_000,
  maxWork: 60_000_000,
  maxTextLength: 2 ** 24,
  maxCollectionItems: 2 ** 22,
  maxValueDepth: 0,
});

/** How deep comparing, printing and converting follow a value. They recurse, so this protects the stack. */
export const WALK_DEPTH = 512;

/** The work of making or visiting one small object, which takes about as much memory or time as eight items. */
export const OBJECT_WORK = 8;

const MAX_U16 = 0xffff;

/** Fills in defaults, and writes "no limit" as Infinity. */
export function resolveLimits(given: Partial<Limits> = {}): Limits {
  const limits: Record<string, number> = { ...DEFAULT_LIMITS };
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(limits, name)) throw new TypeError(`There is no limit named ${name}`);
    if (value === undefined) continue;
    if (!Number.isInteger(value) && value !== Infinity) throw new RangeError(`${name} must be a whole number`);
    limits[name] = value;
  }
  const { maxRegisterValues, maxCallDepth, maxRandomScopeDepth } = limits as unknown as Limits;
  if (maxRandomScopeDepth < 0 || maxRandomScopeDepth > MAX_U16) {
    throw new RangeError(`maxRandomScopeDepth must be from 0 to ${MAX_U16}`);
  }
  for (const name in limits) if (limits[name]! <= 0) limits[name] = Infinity;
  return Object.freeze({
    ...(limits as unknown as Limits),
    maxRegisterValues: maxRegisterValues > 0 ? Math.min(maxRegisterValues, MAX_U16) : DEFAULT_LIMITS.maxRegisterValues,
    maxCallDepth: Math.min(Math.max(maxCallDepth, 0), MAX_U16),
    maxRandomScopeDepth,
  });
}

const CAUSES = {
  MaxProcessedEventsPerRun: "More messages wait than one run may handle",
  MaxQueuedMessagesPerRun: "Too many messages are waiting",
  MaxQueuedBytes: "The waiting messages take too much memory",
  MaxExecutionSteps: "The handler ran too many opcodes",
  MaxLoopIterations: "The handler's loops ran too many times",
  MaxRandomScopeDepth: "Random scopes are nested too deeply",
  MaxRangeItems: "A range is too long, and was taken as empty",
  MaxGeneratedCollectionItems: "A generated collection has too many items",
  MaxDiceCount: "A roll has too many dice, and was taken as empty",
  MaxDiceSides: "A roll's dice have too many sides, and it was taken as empty",
  MaxLiteralInputScalars: "The text to parse is too long",
  MaxLiteralDepth: "The text to parse is nested too deeply",
  MaxLiteralItems: "The text to parse has too many items",
  MaxWork: "Too much copying, comparing or printing of values",
  MaxWorkPerRun: "The handlers of one run together did too much",
  MaxTextLength: "A text is too long",
  MaxCollectionItems: "A collection has too many items",
  MaxValueDepth: "A value is nested too deeply",
};

export type LimitName = keyof typeof CAUSES;

export function describeLimit(name: LimitName, limit: number): string {
  return `${CAUSES[name]} (${name} is ${limit})`;
}

/** Ends the running handler. The host catches it; outside a handler, it reaches the caller. */
export class LimitError extends RangeError {
  constructor(
    override readonly name: LimitName,
    readonly limit: number,
  ) {
    super(describeLimit(name, limit));
  }
}

/** What is left of one handler's allowance. */
export class Meter {
  work: number;
  loops: number;

  /** `report` hears of the limits that do not end the handler. */
  constructor(
    readonly limits: Limits,
    readonly report: (name: LimitName, limit: number) => void = () => {},
  ) {
    this.work = limits.maxWork;
    this.loops = limits.maxLoopIterations;
  }
}

const STANDARD_LIMITS = resolveLimits();
const IDLE = new Meter(resolveLimits({ maxWork: 0, maxLoopIterations: 0 }));

/** The meter of the running host, kept here so that operations need only their operands. */
export let meter = IDLE;

/** Makes `next` the meter that is charged, and gives the one to put back afterwards. */
export function useMeter(next: Meter): Meter {
  const previous = meter;
  meter = next;
  return previous;
}

/** Runs `work` on a meter of its own, with the default limits. */
export function metered<Result>(work: () => Result): Result {
  const previous = useMeter(new Meter(STANDARD_LIMITS));
  try {
    return work();
  } finally {
    useMeter(previous);
  }
}

/** Charges `work` to the running handler, or if there is none holds it to the default limits. */
export function bounded<Result>(work: () => Result): Result {
  return meter === IDLE ? metered(work) : work();
}

export function spend(work: number): void {
  meter.work -= work;
  if (meter.work < 0) throw new LimitError("MaxWork", meter.limits.maxWork);
}

export function spendOnText(text: string): void {
  spend(text.length >> 2);
}

/** Pays for a new collection, before it is made. */
export function spendOnItems(count: number, workEach = 1): void {
  const limit = meter.limits.maxCollectionItems;
  if (count > limit) throw new LimitError("MaxCollectionItems", limit);
  spend(count * workEach);
}

export function countLoop(): void {
  if (--meter.loops < 0) tooManyLoops();
}

export function tooManyLoops(): never {
  throw new LimitError("MaxLoopIterations", meter.limits.maxLoopIterations);
}

export function checkGenerated(count: number): void {
  const limit = meter.limits.maxGeneratedCollectionItems;
  if (count > limit) throw new LimitError("MaxGeneratedCollectionItems", limit);
}

export function checkTextLength(length: number): void {
  const limit = meter.limits.maxTextLength;
  if (length > limit) throw new LimitError("MaxTextLength", limit);
}

/** The depth of the parts of a value that is at `depth`. */
export function deeper(depth: number): number {
  if (depth >= WALK_DEPTH) throw new LimitError("MaxValueDepth", WALK_DEPTH);
  return depth + 1;
}

/** Whether `amount` is allowed. If not, the limit is reported and the handler goes on. */
export function isWithin(name: LimitName, limit: number, amount: number | bigint): boolean {
  if (amount <= limit) return true;
  spend(REPORT_WORK);
  meter.report(name, limit);
  return false;
}

/** The host's observer hears each report, and may well log it. */
const REPORT_WORK = 1000;
