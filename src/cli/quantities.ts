import { InvalidArgumentError } from "commander";

/** Makes a parser for a number followed by one of `units`, whose names are in lower case. */
function quantity(units: Record<string, number>, advice: string): (text: string) => number {
  return (text) => {
    const [, digits, unit = ""] = /^(\d+(?:\.\d+)?(?:e\d+)?) ?([a-z]*)$/.exec(text.toLowerCase()) ?? [];
    if (digits === undefined || !Object.hasOwn(units, unit)) throw new InvalidArgumentError(advice);
    return Number(digits) * units[unit]!;
  };
}

export const parseFuel = quantity({ "": 1 }, "Give a number, such as 1000000 or 1e6.");

export const parseSize = quantity(
  {
    "": 1,
    b: 1,
    kb: 1e3,
    mb: 1e6,
    gb: 1e9,
    kib: 2 ** 10,
    mib: 2 ** 20,
    gib: 2 ** 30,
    k: 2 ** 10,
    m: 2 ** 20,
    g: 2 ** 30,
  },
  "Give bytes, or a size in kB, MB, GB, KiB, MiB or GiB, such as 64MiB.",
);

export const parseDuration = quantity(
  { ms: 1, s: 1000, m: 60_000, min: 60_000, h: 3_600_000 },
  "Give a time with its unit (ms, s, min or h), such as 500ms or 2s.",
);
