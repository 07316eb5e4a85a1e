/** What the host calls. */
import { runJobs, throwUnhandledRejection } from "./jobs.js";

/** Names what the host needs in every script. It is never called. */
export function linkedForHost() {}

/** Called last by the top level. */
export function finishMain() {
  runJobs();
  throwUnhandledRejection();
}
