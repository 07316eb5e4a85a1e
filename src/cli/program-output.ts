export { ProgramOutput } from "./launch/program-output.js";
