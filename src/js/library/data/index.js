import "./coercion.js";
import "./iterators.js";
import "./array-likes.js";
import "./sort.js";

export { Array } from "./array.js";
export { String } from "./string.js";
export { Boolean, isFinite, isNaN, Number, parseFloat, parseInt } from "./number.js";
export { Math } from "./math.js";
export { console } from "./console.js";
export { Map, Set, WeakMap, WeakSet } from "./collections.js";
