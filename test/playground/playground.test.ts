/** One test file, so that the areas share one build of the page and one browser. Pick an area with `-t`. */
import { describe } from "vitest";
import { usePlayground } from "./support.js";

usePlayground();

describe("running", () => import("./running.js"));
describe("editing", () => import("./editing.js"));
describe("debugging", () => import("./debugging.js"));
describe("scripts", () => import("./scripts.js"));
describe("events", () => import("./events.js"));
describe("files", () => import("./files.js"));
describe("keeping", () => import("./keeping.js"));
describe("looks", () => import("./looks.js"));
