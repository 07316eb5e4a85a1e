import { compile } from "../../../src/ges/compiler/index.js";
import { Host, toText } from "../../../src/ges/index.js";

/** Options for a property. `SEED=2 SCALE=50` in the environment tries other cases, and fifty times as many. */
export const runs = (count) => ({
  seed: Number(process.env.SEED ?? 16),
  numRuns: count * Number(process.env.SCALE ?? 1),
});

/** A host with one program. `lines` gets the arguments of each `Say`, as text. */
export function hostWith(source, options = {}) {
  const lines = [];
  const host = new Host({ seed: 1, ...options });
  host.on("Say", (_, { values }) => void lines.push(values.map(toText).join(" ")));
  const program = typeof source === "string" ? compile(source, { externalTypes: options.externalTypes }) : source;
  return { host, lines, instance: host.load(program) };
}

/**
 * All that can be seen of a program that is sent `Go`, frame by frame. The frames take `budgets` in turn, and then
 * the last one again. Between frames the host draws a number, which shows how far the script's draws have come.
 */
export function trace(program, { budgets = [Infinity], args = [], draws = true, ...options } = {}) {
  const events = [];
  const observer = {
    emitted: (message) => events.push(`${message}`),
    limit: ({ name, address }) => events.push(`${name} at ${address}`),
    error: ({ code, address, cause }) => events.push(`${code} at ${address}: ${cause?.message}`),
  };
  const note = (value) => {
    events.push(`note ${toText(value)}`);
    if (value === "a") throw new Error("This note fails");
    return value;
  };
  const { host } = hostWith(program, { observer, extensions: { test: { note } }, ...options });
  host.send("Go", args);
  const frames = [];
  let opcodes = 0;
  while (!host.isIdle) {
    const result = host.run(budgets[frames.length] ?? budgets.at(-1));
    opcodes += result.opcodes;
    frames.push([result.state, result.opcodes, events.length, draws && host.random.integer(1, 1e6)].join());
  }
  return { events, opcodes, frames };
}
