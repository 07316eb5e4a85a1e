export { SnapshotError } from "./errors.js";
export { type Loss, type Reloaded, reload } from "./reload.js";
export { restoreSnapshot } from "./restore.js";
export { saveSnapshot } from "./save.js";
