import { encodeUtf8 } from "../../bytes/text.js";
import { MemoryLimit, messageOf } from "../runtime/errors.js";
import { isPromise } from "../runtime/host/realms.js";
import { ELEMENT_SIZE, STRING_SIZE } from "../runtime/memory/sizes.js";
import { type CandleValue, type NativeFunction, native, type ObjectRef, type PluginContext } from "../vm/index.js";
import { invalid, pay, reserve, reserveText } from "./costs.js";
import { decodeText } from "./decode.js";
import type { Eventually, FileAccess } from "./options.js";
import { compareText } from "./order.js";
import { ITEM_STEPS } from "./shared/results.js";

const MAX_PATH_UNITS = 4096;
/** Reaching a file takes as long as about a thousand instructions, and more for a longer path. */
const STEPS_PER_ACCESS = 8000;
const STEPS_PER_PATH_UNIT = 64;
/** The work of listing one name in a folder, and of sorting it among the others. */
const STEPS_PER_NAME = 32 * ITEM_STEPS;

export function fileFunctions(files: FileAccess | undefined): Record<string, NativeFunction> {
  /** Runs one of the host's methods, now or later, and makes its failure a Candle error. */
  function access<T, U>(
    vm: PluginContext,
    path: string,
    action: (files: FileAccess) => Eventually<T>,
    finish: (result: T) => U,
  ): Eventually<U> {
    if (files === undefined) throw vm.error("Os", "The host gives this program no access to files");
    if (path === "" || path.length > MAX_PATH_UNITS || path.includes("\0")) {
      throw invalid(vm, `A path must have from 1 to ${MAX_PATH_UNITS} characters, none of them NUL`);
    }
    pay(vm, STEPS_PER_ACCESS + path.length * STEPS_PER_PATH_UNIT);
    const fail = (error: unknown): never => {
      if (error instanceof MemoryLimit) throw error;
      throw vm.error("Os", messageOf(error));
    };
    let result: Eventually<T>;
    try {
      result = action(files);
    } catch (error) {
      return fail(error);
    }
    return isPromise(result) ? Promise.resolve(result).then(finish, fail) : finish(result);
  }

  function read<U>(vm: PluginContext, path: string, finish: (bytes: Uint8Array) => U): Eventually<U> {
    const action = (host: FileAccess): Eventually<Uint8Array> => host.read(path, (bytes) => reserve(vm, bytes));
    return access(vm, path, action, (bytes) => {
      reserve(vm, bytes.length);
      return finish(bytes);
    });
  }

  return {
    read_file: native(["string"], (vm, path) =>
      read(vm, path, (bytes) => decodeText(vm, bytes, { name: `'${path}'`, line: 1, atStart: true })),
    ),
    read_file_bytes: native(["string"], (vm, path) => read(vm, path, (bytes) => bytes)),
    write_file: native(["string", "value"], (vm, path, content) => {
      const bytes = bytesOf(vm, content);
      pay(vm, bytes.length);
      return access(
        vm,
        path,
        (host) => host.write(path, bytes),
        () => null,
      );
    }),
    file_exists: native(["string"], (vm, path) => access(vm, path, (host) => host.exists(path), Boolean)),
    list_dir: native(["string"], (vm, path) =>
      access(
        vm,
        path,
        (host) => host.list(path),
        (names) => {
          reserve(vm, names.length * (ELEMENT_SIZE + STRING_SIZE));
          pay(vm, names.length * STEPS_PER_NAME);
          return names.toSorted(compareText);
        },
      ),
    ),
  };
}

function bytesOf(vm: PluginContext, content: CandleValue): Uint8Array {
  const type = vm.typeOf(content);
  if (type === "Buffer") return (content as ObjectRef).bytes;
  if (type !== "String" && type !== "Char") {
    throw vm.error("ValueTypeMismatch", `Expected String or Char value, but found ${type} value`);
  }
  const text = vm.display(content);
  reserveText(vm, text.length);
  return encodeUtf8(text);
}
