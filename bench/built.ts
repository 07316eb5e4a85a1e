/** The built package, which is what users get. Under tsx, the name `wickvm` would give the sources instead. */
import { pathToFileURL } from "node:url";
import { inProject } from "./processes.js";

const url = (entry: string): string => pathToFileURL(inProject(`dist/${entry}.js`)).href;

export const { load }: typeof import("wickvm") = await import(url("vm"));
export const { assemble, disassemble, readExecutable, writeExecutable }: typeof import("wickvm/casm") = await import(
  url("casm")
);
export const { restoreSnapshot, saveSnapshot }: typeof import("wickvm/snapshot") = await import(url("snapshot"));
