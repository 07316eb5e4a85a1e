import { expect, test } from "vitest";
import { apiRecord } from "./api-record.js";

test("the public API is as recorded; after changing it on purpose, run `npm run api`", async () => {
  await expect(apiRecord()).toMatchFileSnapshot("api.txt");
});
