export { SnapshotError } from "./errors.js";
export { restoreSnapshot } from "./restore.js";
export { saveSnapshot } from "./save.js";
