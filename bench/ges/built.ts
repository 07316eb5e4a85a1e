/** The built package, which is what users get. */
import { pathToFileURL } from "node:url";
import { inProject } from "../processes.js";

const url = (entry: string): string => pathToFileURL(inProject(`dist/${entry}.js`)).href;

export const { Host }: typeof import("wickvm/ges") = await import(url("ges"));
export const { compile }: typeof import("wickvm/ges/compiler") = await import(url("ges-compiler"));
export const { writeProgram }: typeof import("wickvm/gesb") = await import(url("gesb"));
