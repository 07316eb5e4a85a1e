for (const [name, check] of Object.entries(require("./checks.cjs"))) test(name, () => check((entry) => require(entry)));
