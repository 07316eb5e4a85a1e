// node quickjs.cjs SCRIPT: runs a module in quickjs-emscripten, with a memory limit and a deadline as Wick has them.
const { readFileSync } = require("node:fs");
const { getQuickJS, shouldInterruptAfterDeadline } = require("quickjs-emscripten");

getQuickJS().then((quickjs) => {
  const runtime = quickjs.newRuntime();
  runtime.setMemoryLimit(512 * 2 ** 20);
  runtime.setInterruptHandler(shouldInterruptAfterDeadline(Date.now() + 100_000));
  const context = runtime.newContext();
  context.unwrapResult(context.evalCode(readFileSync(process.argv[2], "utf8"), "script.mjs", { type: "module" }));
});
