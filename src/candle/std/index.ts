import { encodeUtf8 } from "../../bytes/text.js";
import { native, type Plugin } from "../vm/index.js";
import { integerUpTo } from "./arguments.js";
import { BITS } from "./bits.js";
import { fileFunctions } from "./files.js";
import { hostFunctions } from "./host.js";
import { InputReader, inputFunctions, type SavedInput } from "./input.js";
import { parseJson } from "./json-parse.js";
import { writeJson } from "./json-write.js";
import { MAPS } from "./maps.js";
import { MATH } from "./math.js";
import { checkOptions, type StdOptions } from "./options.js";
import { compare } from "./order.js";
import { perVm } from "./per-vm.js";
import { Random, randomFunctions } from "./random.js";
import { SORTING, sort } from "./sort.js";
import { STRINGS } from "./strings.js";

export type { FileAccess, StdOptions } from "./options.js";

/** The standard plugin. It reaches only what `options` gives it, and may serve any number of VMs. */
export function std(options: StdOptions = {}): Plugin {
  checkOptions(options);
  const { stdin = "", seed = 0, files } = options;
  const input = typeof stdin === "string" ? encodeUtf8(stdin) : stdin;
  const readerOf = perVm((vm) => new InputReader(vm, input));
  const randomOf = perVm(() => new Random(seed));
  return {
    name: "std",
    version: "1.0.0",
    modules: {
      std: {
        ...hostFunctions(options),
        ...inputFunctions(readerOf),
        ...MATH,
        ...BITS,
        ...randomFunctions(randomOf),
        ...STRINGS,
        compare,
        sort,
        ...MAPS,
        from_json: native(["string"], parseJson),
        to_json: native(["data", "value"], (vm, value, indent) =>
          writeJson(vm, value, integerUpTo(vm, indent ?? 0, 10, "The indent")),
        ),
        ...fileFunctions(files),
      },
    },
    nativeTypes: [SORTING],
    save: (vm) => [[...randomOf(vm).state], readerOf(vm).save()],
    restore(saved, vm) {
      const [random, reader] = vm.toJS(saved) as [number[], SavedInput];
      randomOf(vm).state.set(random);
      readerOf(vm).restore(reader);
    },
  };
}
