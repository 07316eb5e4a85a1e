/** What each part of the package adds to an application's browser bundle. */
import { gzipSync } from "node:zlib";
import { inProject } from "./processes.js";
import { type Findings, figure, table } from "./report.js";

const ENTRY = "\0entry";

/** The minified chunks that a bundler makes of `entries`. The first is loaded at once, and the others on demand. */
async function chunksOf(entries: readonly string[], codeSplitting: boolean): Promise<string[]> {
  const { build } = await import("rolldown");
  const text = entries.map((entry) => `export * from ${JSON.stringify(inProject(entry))};`).join("\n");
  const { output } = await build({
    input: ENTRY,
    plugins: [
      { name: "entry", resolveId: (id) => (id === ENTRY ? id : null), load: (id) => (id === ENTRY ? text : null) },
    ],
    platform: "browser",
    write: false,
    output: { minify: true, codeSplitting },
  });
  const [first] = output;
  const eager = output.filter((file) => file === first || first.imports.includes(file.fileName));
  const codeOf = (file: (typeof output)[number]): string => (file.type === "chunk" ? file.code : "");
  return [eager.map(codeOf).join("\n"), ...output.filter((file) => !eager.includes(file)).map(codeOf)];
}

/** One minified module, as an application's bundler would make it. */
export async function bundle(entry: string): Promise<string> {
  return (await chunksOf([entry], false))[0]!;
}

const USES = [
  { what: "Run Candle", entries: ["vm"], most: 48 },
  { what: "Run a built script", entries: ["js-runtime"] },
  { what: "Compile and run a script", entries: ["js"] },
  { what: "Run Game Event Script", entries: ["ges"], most: 50 },
  { what: "Compile and run Game Event Script", entries: ["ges", "ges-compiler"] },
];

const kilobytes = (code: string): number => gzipSync(code, { level: 9 }).length / 1000;

export async function measureBundles(): Promise<Findings> {
  const sizes = [];
  for (const use of USES) {
    const files = use.entries.map((entry) => `dist/${entry}.js`);
    const [first, ...later] = (await chunksOf(files, true)).map(kilobytes);
    sizes.push({ ...use, first: first!, later });
  }
  const rows = sizes.map(({ what, first, later }) => [what, figure(first), later.map(figure).join(" + ") || "-"]);
  return {
    targets: sizes.flatMap(({ what, most, first }) =>
      most
        ? { what: `Bundle: ${what}`, target: `at most ${most} kB`, measured: `${figure(first)} kB`, met: first <= most }
        : [],
    ),
    details: ["### Browser bundles", table(["To", "kB gzipped", "Loaded on demand"], rows)],
  };
}
