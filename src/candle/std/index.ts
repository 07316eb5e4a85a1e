import { encodeUtf8 } from "../../bytes/text.js";
import type { Plugin } from "../vm/index.js";
import { BITS } from "./bits.js";
import { CHARACTERS } from "./characters.js";
import { fileFunctions } from "./files.js";
import { fixed, format, padder, repeat } from "./formatting.js";
import { hostFunctions } from "./host.js";
import { InputReader, inputFunctions, type SavedInput } from "./input.js";
import { fromJson } from "./json-parse.js";
import { toJson } from "./json-write.js";
import { MAPS } from "./maps.js";
import { MATH } from "./math.js";
import { checkOptions, type StdOptions } from "./options.js";
import { compare } from "./order.js";
import { perVm } from "./per-vm.js";
import { join, replace, split } from "./pieces.js";
import { randomFunctions } from "./random.js";
import { withRecipe } from "./recipe.js";
import { Random } from "./shared/generator.js";
import { sort } from "./sort.js";
import { SORTING } from "./sorting.js";
import { affixTest, charAt, find, slice, trimmer } from "./strings.js";

export type { FileAccess, StdOptions } from "./options.js";

// Programs can see the ids of functions, which follow the order here and in `std`. Add new ones at the very end.
const STRINGS = {
  char_at: charAt,
  slice,
  find,
  starts_with: affixTest((text, prefix) => text.startsWith(prefix)),
  ends_with: affixTest((text, suffix) => text.endsWith(suffix)),
  split,
  join,
  replace,
  repeat,
  trim: trimmer("both"),
  trim_start: trimmer("start"),
  trim_end: trimmer("end"),
  pad_start: padder((text, padding) => padding + text),
  pad_end: padder((text, padding) => text + padding),
  format,
  fixed,
  ...CHARACTERS,
};

/** The standard plugin. It reaches only what `options` gives it, and may serve any number of VMs. */
export function std(options: StdOptions = {}): Plugin {
  checkOptions(options);
  const { stdin = "", seed = 0, files } = options;
  const input = typeof stdin === "string" ? encodeUtf8(stdin) : stdin;
  const readerOf = perVm((vm) => new InputReader(vm, input));
  const randomOf = perVm(() => new Random(seed));
  const plugin: Plugin = {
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
        from_json: fromJson,
        to_json: toJson,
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
  return withRecipe(plugin, options);
}
