export { type FileAccessOptions, fileAccess } from "./file-access.js";
export { FileError } from "./files.js";
export { loadPlugin } from "./plugins.js";
export { openProgram, type ProgramFile } from "./program-file.js";
export { type CleanResult, cleanProject } from "./project/clean.js";
export {
  type BuildProjectOptions,
  type BuildResult,
  buildProject,
  writeProgram,
} from "./project/output.js";
export { assembleProject, checkProject, type ProjectOptions } from "./project/project.js";
export { buildScript, checkScript, type ScriptBuild } from "./script/build.js";
export { compileScript, type ScriptFileOptions } from "./script/compile.js";
