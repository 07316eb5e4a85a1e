export { Array } from "./array.js";
