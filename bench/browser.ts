import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { bundle } from "./bundles.js";
import type { Workload } from "./workloads.js";

export interface Browser {
  readonly version: string;
  /** The milliseconds that the library takes to load and run an executable, in a new page. */
  time(workload: Pick<Workload, "executable" | "isScript">): Promise<number>;
  close(): Promise<void>;
}

const pageScript = (isScript: boolean): string => `(async () => {
  const { timeProgram } = await import("/host.js");
  return timeProgram(await (await fetch("/program")).arrayBuffer(), { isScript: ${isScript} });
})()`;

/** `host` is the module whose `timeProgram` the page calls. */
export async function openBrowser(executablePath: string, host = "bench/hosts/time-program.mjs"): Promise<Browser> {
  const files = new Map<string | undefined, [type: string, body: string | Uint8Array]>([
    ["/", ["text/html", "<!doctype html><title>Wick benchmark</title>"]],
    ["/host.js", ["text/javascript", await bundle(host)]],
  ]);
  const { chromium } = await import("playwright-core");
  const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
  const server = createServer((request, response) => {
    const file = files.get(request.url);
    if (file) response.writeHead(200, { "content-type": file[0] }).end(file[1]);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    version: browser.version(),
    async time({ executable, isScript }) {
      files.set("/program", ["application/octet-stream", readFileSync(executable)]);
      const page = await browser.newPage();
      try {
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
        // A new page keeps other cores busy for a moment.
        await page.waitForTimeout(100);
        return await page.evaluate<number>(pageScript(isScript));
      } finally {
        await page.close();
      }
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
