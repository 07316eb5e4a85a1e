/** The cost check alone: `npm run bundle && npx tsx bench/costs/main.ts`. */
import { Command, Option } from "commander";
import { describeMachine, targetTable } from "../report.js";
import { type CostOptions, measureCosts, SUITES } from "./index.js";

const options = new Command("tsx bench/costs/main.ts")
  .option("--only <pattern>", "only the operations whose names match", (text) => new RegExp(text))
  .addOption(new Option("--suites <names...>", "which operations").choices(Object.keys(SUITES)))
  .addOption(new Option("--parts <names...>", "what to measure").choices(["time", "space"]))
  .option("--rows <n>", "how many of the worst to show", Number)
  .parse()
  .opts<CostOptions>();
const { targets, details = [] } = await measureCosts(options);
console.log([describeMachine(), targetTable(targets), ...details].join("\n\n"));
