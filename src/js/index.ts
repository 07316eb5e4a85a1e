export * from "./compiler/index.js";
export { JAVASCRIPT } from "./debug/index.js";
export * from "./host/index.js";
export { compileWithIo } from "./io/compile.js";
