import { MAX_ENTRIES } from "./model.js";

const RETENTIONS = ["PreserveAll", "PreserveKnown", "RuntimeOnly"] as const;

/** Which optional sections a read keeps: all, those that it can decode, or none. */
export type Retention = (typeof RETENTIONS)[number];

/** The four counts of entries can only be lowered, since the format itself allows no more than 65,535. */
export interface ReadLimits {
  readonly fileBytes: number;
  readonly sections: number;
  /** The total size of the texts in the source archive. */
  readonly sourceArchiveBytes: number;
  /** The total size of the opaque payloads that are kept. */
  readonly opaqueBytes: number;
  readonly instructions: number;
  readonly bindings: number;
  readonly strings: number;
  readonly lists: number;
}

export interface ReadOptions {
  /** `PreserveAll` by default. */
  readonly retention?: Retention;
  readonly limits?: Partial<ReadLimits>;
}

export const DEFAULT_LIMITS: ReadLimits = Object.freeze({
  fileBytes: 64 << 20,
  sections: 256,
  sourceArchiveBytes: 32 << 20,
  opaqueBytes: 16 << 20,
  instructions: MAX_ENTRIES,
  bindings: MAX_ENTRIES,
  strings: MAX_ENTRIES,
  lists: MAX_ENTRIES,
});

/** Fills in the defaults. A mistyped option is refused, since ignoring it would lift a limit. */
export function resolveOptions({ retention = "PreserveAll", limits = {}, ...others }: ReadOptions): {
  retention: Retention;
  limits: ReadLimits;
} {
  const [other] = Object.keys(others);
  if (other !== undefined) throw new RangeError(`There is no option '${other}'; the options are retention and limits`);
  if (!RETENTIONS.includes(retention)) {
    throw new RangeError(`The retention must be one of ${RETENTIONS.join(", ")}, not ${retention}`);
  }
  const given = Object.entries(limits).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    if (!Object.hasOwn(DEFAULT_LIMITS, name)) {
      throw new RangeError(`There is no limit '${name}'; the limits are ${Object.keys(DEFAULT_LIMITS).join(", ")}`);
    }
    if (typeof value !== "number" || !(value >= 0)) {
      throw new RangeError(`The limit '${name}' must be a number of 0 or more, not ${value}`);
    }
  }
  return { retention, limits: { ...DEFAULT_LIMITS, ...Object.fromEntries(given) } };
}
