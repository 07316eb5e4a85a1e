import { existsSync, mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { basename, join, parse } from "node:path";
import { generateLukewarm } from "./lukewarm.js";
import { execute, inProject, WICK } from "./processes.js";

export const OWN_FOLDER = inProject("bench/workloads");
/** The sets of Candle programs in the repository. */
export const OWN_FOLDERS = [OWN_FOLDER, inProject("bench/kernels")];

/** A program that checks its own result, with its twins. Each exits with 0 only if the result is right. */
export interface Workload {
  readonly name: string;
  /** The name of its set, which is its folder's. */
  readonly set: string;
  /** Whether it is written in JavaScript. `js` is then its source, and not a twin. */
  readonly isScript: boolean;
  readonly executable: string;
  readonly lua: string | undefined;
  readonly js: string | undefined;
  /** Where to put files made from it. */
  readonly scratch: string;
}

/** The paths of a folder's programs, without their endings. */
function stemsIn(folder: string): string[] {
  const programs = readdirSync(folder).filter((file) => /\.(casm|candle)$/.test(file));
  if (programs.length === 0) throw new Error(`There is no .casm or .candle file in ${folder}`);
  return [...new Set(programs.map((file) => join(folder, parse(file).name)))].sort();
}

async function prepare(stem: string, set: string, scratch: string): Promise<Workload> {
  const name = basename(stem);
  const [casm, lua, js] = ["casm", "lua", "js"].map((ending) => [`${stem}.${ending}`].find(existsSync));
  const executable = `${casm ? join(scratch, name) : stem}.candle`;
  if (casm) await execute([...WICK, "build", casm, "-o", executable]);
  return { name, set, isScript: false, executable, lua, js, scratch };
}

/** Finds the workloads of `folders`, all of them or those named, and builds them in `workFolder`. */
export async function prepareWorkloads(
  folders: readonly string[],
  names: readonly string[] | undefined,
  workFolder: string,
): Promise<Workload[]> {
  const wanted = (name: string): boolean => names?.includes(name) ?? true;
  const workloads: Workload[] = [];
  for (const [index, folder] of folders.entries()) {
    const clash = workloads.some(({ set }) => set === basename(folder));
    const set = clash ? `${basename(folder)}-${index + 1}` : basename(folder);
    const scratch = join(workFolder, set);
    const stems = stemsIn(folder).filter((stem) => wanted(basename(stem)));
    mkdirSync(scratch, { recursive: true });
    if (folder === OWN_FOLDER && wanted("lukewarm")) {
      const stem = join(scratch, "lukewarm");
      for (const [ending, text] of Object.entries(generateLukewarm())) writeFileSync(`${stem}.${ending}`, text);
      stems.push(stem);
    }
    for (const stem of stems) workloads.push(await prepare(stem, set, scratch));
  }
  return workloads;
}
