/** Reads the tests of a checkout of tc39/test262. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";

export interface Case {
  /** Relative to the checkout's `test` folder. */
  readonly path: string;
  readonly file: string;
  /** The test itself, and the same after the harness files that it asks for. */
  readonly own: string;
  readonly text: string;
  readonly flags: readonly string[];
  readonly features: readonly string[];
  /** The error that it must end in, and when. */
  readonly negative: { readonly phase: string; readonly type: string } | undefined;
}

/** An async test reports through `$DONE`. Here that sets an export, so that no host function is needed. */
const DONE = `export let outcome262 = "The test never called $DONE";
function $DONE(error) { outcome262 = error ? String(error) : ""; }
globalThis.$DONE = $DONE;
`;

export function listCases(checkout: string, path: string): string[] {
  const full = join(checkout, "test", path);
  if (statSync(full).isFile()) return path.endsWith(".js") && !path.includes("_FIXTURE") ? [path] : [];
  return readdirSync(full)
    .sort()
    .flatMap((name) => listCases(checkout, join(path, name)));
}

/** A list in a test's front matter, in either of YAML's two forms. */
function listIn(matter: string, key: string): string[] {
  const [, inline, block] = new RegExp(`^${key}:\\s*(?:\\[([^\\]]*)\\]|((?:\\s*- .*)+))`, "m").exec(matter) ?? [];
  return (inline ?? block ?? "")
    .split(/,|\s- |^- /)
    .map((item) => item.trim())
    .filter(Boolean);
}

const harnessFiles = new Map<string, string>();

/** The harness tries each kind of typed array and buffer that the host has. Asking for these would get every test refused. */
const PROBES = /\bBig(?:Int|Uint)64Array\b|(?<=ArrayBuffer\.prototype\.)resize\b/g;

function harness(checkout: string, name: string): string {
  if (!harnessFiles.has(name)) {
    const text = readFileSync(join(checkout, "harness", name), "utf8");
    harnessFiles.set(name, text.replace(PROBES, "Absent$&"));
  }
  return harnessFiles.get(name)!;
}

export function readCase(checkout: string, path: string): Case {
  const file = join(checkout, "test", path);
  const own = readFileSync(file, "utf8");
  const matter = /\/\*---([\s\S]*?)---\*\//.exec(own)?.[1] ?? "";
  const flags = listIn(matter, "flags");
  const [phase, type] = ["phase", "type"].map((key) => new RegExp(`^\\s+${key}: (\\w+)`, "m").exec(matter)?.[1]);
  const negative = /^negative:/m.test(matter) ? { phase: phase!, type: type! } : undefined;
  const includes =
    flags.includes("raw") || phase === "parse" ? [] : ["assert.js", "sta.js", ...listIn(matter, "includes")];
  const before =
    includes.map((name) => `${harness(checkout, name)}\n`).join("") + (flags.includes("async") ? DONE : "");
  return { path, file, own, text: before + own, flags, features: listIn(matter, "features"), negative };
}
