export { jsPlugin } from "../plugin.js";
