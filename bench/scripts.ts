/** The workloads that are JavaScript: the project's own, the npm libraries, and the suite Are We Fast Yet. */
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { execute, inProject, WICK } from "./processes.js";
import type { Workload } from "./workloads.js";

/** Each program of Are We Fast Yet, with the size at which the suite's own configuration runs it. */
const SUITE_SIZES = {
  bounce: 1500,
  cd: 250,
  deltablue: 12_000,
  havlak: 1500,
  json: 100,
  list: 1500,
  mandelbrot: 500,
  nbody: 250_000,
  permute: 1000,
  queens: 1000,
  richards: 100,
  sieve: 3000,
  storage: 1000,
  towers: 600,
};

/** A script that checks its own result, and its twin in Lua. */
interface Source {
  readonly name: string;
  readonly set: string;
  readonly js: string;
  readonly lua?: string | undefined;
}

/** Whether `folder` is a checkout of smarr/are-we-fast-yet. */
export function isSuite(folder: string): boolean {
  return existsSync(join(folder, "benchmarks/JavaScript"));
}

/** Rewrites the suite's `require` and `exports` as `import` and `export`, and changes nothing else. */
function asModule(text: string): string {
  return text
    .replace(/const (\{[^}]*\}) = require\('(.*)'\)/g, "import $1 from '$2.js'")
    .replace(/const (\w+) = require\('(.*)'\)/g, "import * as $1 from '$2.js'")
    .replace(/^exports\.(\w+) = \1;/gm, "export { $1 };")
    .replace(/^exports\.(\w+) =/gm, "export const $1 =");
}

function suiteSources(suite: string, scratch: string): Source[] {
  mkdirSync(scratch, { recursive: true });
  const luaPath = JSON.stringify(join(suite, "benchmarks/Lua/?.lua"));
  for (const name of ["benchmark", "som", ...Object.keys(SUITE_SIZES)]) {
    const text = readFileSync(join(suite, `benchmarks/JavaScript/${name}.js`), "utf8");
    writeFileSync(join(scratch, `${name}.js`), asModule(text));
  }
  return Object.entries(SUITE_SIZES).map(([name, size]) => {
    const [js, lua] = [join(scratch, `run-${name}.js`), join(scratch, `${name}.lua`)];
    const check = `if (!newInstance().innerBenchmarkLoop(${size})) throw new Error("wrong result");`;
    writeFileSync(js, `import { newInstance } from "./${name}.js";\n${check}\n`);
    writeFileSync(lua, `package.path = ${luaPath}\nassert(require("${name}"):inner_benchmark_loop(${size}))\n`);
    return { name, set: "are-we-fast-yet", js, lua };
  });
}

function ownSources(set: string): Source[] {
  const folder = inProject(`bench/${set}`);
  const files = readdirSync(folder).filter((file) => file.endsWith(".js"));
  return files.sort().map((file) => {
    const name = basename(file, ".js");
    return { name, set, js: join(folder, file), lua: [join(folder, `${name}.lua`)].find(existsSync) };
  });
}

/** Joins a script and all that it imports into one text, so that every engine reads the same source. */
async function bundled(entry: string): Promise<string> {
  const { build } = await import("rolldown");
  const { output } = await build({
    input: entry,
    platform: "browser",
    write: false,
    treeshake: true,
    optimization: { inlineConst: false },
    output: { minify: false, codeSplitting: false },
  });
  return output[0].code;
}

/** Bundles and builds the scripts, all of them or those named, in `workFolder`. Without `suite`, its programs are left out. */
export async function prepareScripts(
  suite: string | undefined,
  names: readonly string[] | undefined,
  workFolder: string,
): Promise<Workload[]> {
  const sources = [
    ...(suite === undefined ? [] : suiteSources(suite, join(workFolder, "modules"))),
    ...ownSources("scripts"),
    ...ownSources("libraries"),
  ];
  const workloads: Workload[] = [];
  for (const { name, set, js: entry, lua } of sources.filter(({ name }) => names?.includes(name) ?? true)) {
    const scratch = join(workFolder, set);
    const [js, executable] = [join(scratch, `${name}.mjs`), join(scratch, `${name}.candle`)];
    mkdirSync(scratch, { recursive: true });
    writeFileSync(js, await bundled(entry));
    await execute([...WICK, "build", js, "-o", executable]);
    workloads.push({ name, set, isScript: true, executable, lua, js, scratch });
  }
  return workloads;
}
