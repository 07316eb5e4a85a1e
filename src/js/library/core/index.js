import "./hooks.js";
import "./attributes.js";

export { Object } from "./object.js";
export { Function } from "./function.js";
export { Symbol } from "./symbol.js";
export { Reflect } from "./reflect.js";
export {
  AggregateError,
  Error,
  EvalError,
  RangeError,
  ReferenceError,
  SyntaxError,
  TypeError,
  URIError,
} from "./errors.js";
export { queueMicrotask } from "./jobs.js";
export { Promise } from "./promise.js";

import "./combinators.js";
import "./iteration.js";
import "./generators.js";
import "./async.js";
import "./async-generators.js";
import "./modules.js";
import "./host.js";
