export { openCandleProgram, pluginsFor } from "./launch/program.js";
