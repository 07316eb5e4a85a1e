import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** The `chromium` that is on PATH, if there is one. */
export const chromiumPath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));
