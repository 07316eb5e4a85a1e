// Every entry point, from an ES module.
export * as vm from "wickvm";
export * as casm from "wickvm/casm";
export * as compile from "wickvm/compile";
export * as debug from "wickvm/debug";
export * as ges from "wickvm/ges";
export * as gesCompiler from "wickvm/ges/compiler";
export * as gesb from "wickvm/gesb";
export * as js from "wickvm/js";
export * as jsRuntime from "wickvm/js/runtime";
export * as node from "wickvm/node";
export * as programs from "wickvm/programs";
export * as snapshot from "wickvm/snapshot";
export * as std from "wickvm/std";
