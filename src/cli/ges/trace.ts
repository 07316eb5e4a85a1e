/** What `wick run --verbose` prints. */
import { printable } from "../../bytes/text.js";
import type { Observer } from "../../ges/index.js";
import { writeError } from "../../node/stdio.js";

const MICROSECONDS_PER_SECOND = 1e6;
const DEADLINE_DECIMALS = 3;

function trace(line: string, isQueued = true): void {
  writeError(`${printable(line).replaceAll("\n", "\\n")}${isQueued ? "" : " [not queued]"}\n`);
}

/** The host's own clock starts with the process. */
export const TRACER: Observer = {
  emitted: (message, accepted) => trace(`emit ${message}`, accepted),
  published: (message, { localAccepted }) => trace(`publish ${message}`, localAccepted),
  scheduled(message, { id, deadline, publish }) {
    const seconds = (Number(deadline) / MICROSECONDS_PER_SECOND).toFixed(DEADLINE_DECIMALS);
    trace(`schedule #${id} ${publish ? "publish" : "emit"} ${message} at ${seconds}s`);
  },
  discarded: (id) => trace(`discard #${id}`),
  dispatchStarted: (message, signature) => trace(`dispatch ${message} -> ${signature}`),
};
