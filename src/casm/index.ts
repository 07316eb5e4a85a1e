export { readExecutable, writeExecutable } from "../format/executable.js";
