import { CompileError, check, compile } from "wickvm/ges/compiler";
import { readProgram, writeProgram } from "wickvm/gesb";
import type { Toolchain } from "../toolchain.js";
import { listingOf } from "./listing.js";
import { GesRun } from "./run.js";

export const toolchain: Toolchain = {
  check: (text, name) => check({ name, text }),
  build(text, name) {
    try {
      return { name, bytes: writeProgram(compile({ name, text })) };
    } catch (error) {
      if (error instanceof CompileError) return undefined;
      throw error;
    }
  },
  disassembly: ({ name, bytes }) => listingOf(readProgram(bytes), name),
  start: ({ name, bytes }, options, terminal) => new GesRun(readProgram(bytes), name, options, terminal),
};
