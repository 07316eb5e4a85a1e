// node --require peak-memory.cjs ...: prints the process's peak resident size, in KiB, as it exits.
process.on("exit", () => require("node:fs").writeSync(1, `\n${process.resourceUsage().maxRSS}\n`));
