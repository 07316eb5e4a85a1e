import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { inProject } from "./processes.js";
import { type Findings, figure } from "./report.js";

/** One minified module, as an application's bundler would make it. */
async function bundle(entry: string): Promise<string> {
  const { build } = await import("rolldown");
  const { output } = await build({
    input: inProject(entry),
    platform: "browser",
    write: false,
    output: { minify: true, codeSplitting: false },
  });
  return output[0].code;
}

export async function measureBundle(): Promise<Findings> {
  const code = Buffer.from(await bundle("dist/vm.js"));
  const gzipped = gzipSync(code, { level: 9 }).length / 1000;
  const measured = `${figure(gzipped)} kB (${figure(code.length / 1000)} kB minified)`;
  const what = "The `wickvm` entry in a browser bundle";
  return { targets: [{ what, target: "at most 40 kB gzipped", measured, met: gzipped <= 40 }] };
}

export interface Browser {
  readonly version: string;
  /** The milliseconds that the library takes to load and run an executable, in a new page. */
  time(executable: string): Promise<number>;
  close(): Promise<void>;
}

const PAGE_SCRIPT = `(async () => {
  const { timeProgram } = await import("/host.js");
  return timeProgram(await (await fetch("/program")).arrayBuffer());
})()`;

export async function openBrowser(executablePath: string): Promise<Browser> {
  const files = new Map<string | undefined, [type: string, body: string | Uint8Array]>([
    ["/", ["text/html", "<!doctype html><title>Wick benchmark</title>"]],
    ["/host.js", ["text/javascript", await bundle("bench/hosts/time-program.mjs")]],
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
    async time(executable) {
      files.set("/program", ["application/octet-stream", readFileSync(executable)]);
      const page = await browser.newPage();
      try {
        await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`);
        // A new page keeps other cores busy for a moment.
        await page.waitForTimeout(100);
        return await page.evaluate<number>(PAGE_SCRIPT);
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
