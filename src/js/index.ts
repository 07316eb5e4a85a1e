export * from "./compiler/index.js";
export * from "./host/index.js";
