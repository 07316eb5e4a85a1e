// node wasmoon.cjs SCRIPT: runs a Lua script in wasmoon.
const { readFileSync } = require("node:fs");
const { LuaFactory } = require("wasmoon");

new LuaFactory().createEngine().then((lua) => lua.doStringSync(readFileSync(process.argv[2], "utf8")));
