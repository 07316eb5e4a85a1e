/** The arguments of a `launch` request, and what the adapter and the debuggee say to each other. */
import { statSync } from "node:fs";
import { resolve } from "node:path";
import type { DebugProtocol } from "@vscode/debugprotocol";
import { parseSize } from "../quantities.js";

export interface Launch {
  readonly program: string;
  readonly args: string[];
  readonly cwd: string;
  readonly plugins: string[];
  readonly allowRead: string[];
  readonly allowWrite: string[];
  readonly stdin: string | undefined;
  readonly stdinFile: string | undefined;
  readonly maxMemory: number;
  readonly collector: boolean;
  readonly stopOnEntry: boolean;
  readonly noDebug: boolean;
}

/** The debuggee's `launch` request also says how the editor counts. */
export interface Numbering {
  readonly firstLine: number;
  readonly firstColumn: number;
}

export type Request = Pick<DebugProtocol.Request, "seq" | "command" | "arguments">;

/** The answer to the request `seq`, or an event. */
export type Reply =
  | { readonly seq: number; readonly body?: object | undefined; readonly error?: string }
  | { readonly event: string; readonly body?: object };

export const THREAD_ID = 1;

/** Editors add settings of their own, so unknown ones are not refused. */
export function parseLaunch(given: Record<string, unknown> = {}): Launch {
  function setting<T>(name: keyof Launch, expected: string, accepts: (value: unknown) => boolean): T | undefined {
    const value = given[name] ?? undefined;
    if (value === undefined || accepts(value)) return value as T | undefined;
    throw new Error(`"${name}" must be ${expected}, but is ${JSON.stringify(value)}`);
  }
  const isText = (value: unknown): boolean => typeof value === "string";
  const text = (name: keyof Launch): string | undefined => setting(name, "a string", isText);
  const flag = (name: keyof Launch): boolean =>
    setting(name, "true or false", (it) => typeof it === "boolean") ?? false;
  const list = (name: keyof Launch): string[] =>
    setting(name, "an array of strings", (value) => Array.isArray(value) && value.every(isText)) ?? [];

  const program = text("program");
  if (!program) throw new Error('"program" must name a script, a .casm file, a project or an executable');
  const cwd = resolve(text("cwd") ?? ".");
  if (!statSync(cwd, { throwIfNoEntry: false })?.isDirectory()) throw new Error(`"cwd" is not a folder: ${cwd}`);
  const [stdin, stdinFile] = [text("stdin"), text("stdinFile")];
  if (stdin !== undefined && stdinFile !== undefined) throw new Error('Give "stdin" or "stdinFile", but not both');
  return {
    program: resolve(cwd, program),
    args: list("args"),
    cwd,
    plugins: list("plugins"),
    allowRead: list("allowRead"),
    allowWrite: list("allowWrite"),
    stdin,
    stdinFile: stdinFile === undefined ? undefined : resolve(cwd, stdinFile),
    maxMemory: parseMaxMemory(given.maxMemory ?? "1GiB"),
    collector: flag("collector"),
    stopOnEntry: flag("stopOnEntry"),
    noDebug: flag("noDebug"),
  };
}

function parseMaxMemory(value: unknown): number {
  try {
    return parseSize(`${value}`);
  } catch (error) {
    throw new Error(`"maxMemory" is ${JSON.stringify(value)}. ${(error as Error).message}`);
  }
}
