/** The module `wick:io`, which `types/script.d.ts` describes. Each function is a call of the `std` plugin. */
import { Iterator } from "../core/iteration.js";

function stdText(what, value) {
  if (typeof value !== "string") js.raise("TypeError", `${what} must be a string, but is ${js.describe(value)}`);
  return js.toStd(value);
}

function stdCount(what, value) {
  if (typeof value !== "number") js.raise("TypeError", `${what} must be a number, but is ${js.describe(value)}`);
  if (!(value >= 0 && value < Infinity))
    js.raise("RangeError", `${what} must be finite and not negative, but is ${value}`);
  return value;
}

function callStd(name, first, second) {
  return js.raw(js.stdFunction(name), first, second);
}

function textsFromStd(texts) {
  for (let i = 0; i < texts.length; i++) texts[i] = js.textFromStd(texts[i]);
  return texts;
}

function bytesFromStd(buffer) {
  return js.copyStdBytes(buffer, new Uint8Array(js.lengthOfStdBytes(buffer)));
}

function readStdLine() {
  const line = callStd("read_line");
  return line === undefined ? null : js.textFromStd(line);
}

function writeStdFile(path, content) {
  const data = js.toStd(content);
  if (data === undefined) {
    js.raise("TypeError", `The content must be a string or a typed array, but is ${js.describe(content)}`);
  }
  callStd("write_file", stdText("The path", path), data);
}

/** Gives the module's exports. Only the source in `src/js/io/compile.ts` names this. */
export function __wickIo() {
  return {
    args: textsFromStd(callStd("args")),
    readLine: () => readStdLine(),
    lines: () => new Iterator(() => readStdLine() ?? js.HOLE),
    readAll: () => js.textFromStd(callStd("read_all")),
    readBytes: (count) => bytesFromStd(callStd("read_bytes", stdCount("The count", count))),
    write: (text) => callStd("write", stdText("The text", text)),
    writeError: (text) => callStd("ewrite", stdText("The text", text)),
    readFile: (path) => js.textFromStd(callStd("read_file", stdText("The path", path))),
    readFileBytes: (path) => bytesFromStd(callStd("read_file_bytes", stdText("The path", path))),
    writeFile: (path, content) => writeStdFile(path, content),
    fileExists: (path) => callStd("file_exists", stdText("The path", path)),
    listFolder: (path) => textsFromStd(callStd("list_dir", stdText("The path", path))),
    now: () => callStd("clock"),
    sleep: (milliseconds) => callStd("sleep", stdCount("The time", milliseconds)),
    exit(status = 0) {
      js.exitWith(status);
      js.raise("RangeError", `The status must be an integer from 0 to 255, but is ${js.describe(status)}`);
    },
  };
}
