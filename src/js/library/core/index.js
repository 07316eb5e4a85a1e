import "./hooks.js";

export { Object } from "./object.js";
export { Function } from "./function.js";
export { Symbol } from "./symbol.js";
export { Error, RangeError, ReferenceError, SyntaxError, TypeError } from "./errors.js";
import "./iteration.js";
import "./generators.js";
import "./modules.js";
