export { type FileAccessOptions, fileAccess } from "./file-access.js";
export { FileError } from "./files.js";
export { loadPlugin } from "./plugins.js";
export { openProgram, type ProgramFile } from "./program-file.js";
export {
  type BuildProjectOptions,
  type BuildResult,
  buildProject,
  type CleanResult,
  cleanProject,
  writeProgram,
} from "./project/output.js";
export { assembleProject, checkProject, type ProjectOptions } from "./project/project.js";
