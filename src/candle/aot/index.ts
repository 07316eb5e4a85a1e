import { asciiJson } from "../../codegen/ascii-json.js";
import { jumpTarget } from "../format/instructions.js";
import { unitKey } from "../jit/compiler.js";
import { factorySource } from "../jit/helpers.js";
import { COMPILED_FORMAT, fingerprintOf } from "../jit/precompiled.js";
import { Translator } from "../jit/translator.js";
import { Boldness } from "../jit/unit.js";
import type { Translation } from "../jit/unit-source.js";
import { PluginSet } from "../runtime/host/plugin-set.js";
import { Image } from "../runtime/image.js";
import { type FunctionRef, TOP_LEVEL } from "../runtime/values/functions.js";
import type { Plugin, Program } from "../vm/index.js";

/**
 * The JIT's output for every function and loop, as the text of an ES module. Pass its default export to `load` as
 * `compiled`. Calls to `plugins`, by default the program's own, are compiled directly. Others are found by name.
 */
export function compileToModule(program: Program, plugins?: readonly Plugin[]): string {
  const { executable } = program;
  const image = new Image(executable, plugins ? new PluginSet(plugins) : program.plugins, false);
  const translator = new Translator(image, "ahead", false);
  const functions = [...image.modules.values()].flatMap((module) => [...module.functions.values()]);
  // A program's text reaches the module only through `asciiJson`.
  let units = "";
  for (const fn of [image.topLevel, ...functions.filter(({ native }) => !native)]) {
    for (const head of [undefined, ...loopHeads(translator, fn)]) {
      const translation =
        head === undefined ? translator.function(fn, Boldness.Safe) : translator.loop(fn, head, Boldness.Safe);
      if (translation)
        units += `\n// ${title(fn, head)}\n${asciiJson(unitKey(fn, head))}: () => ({\n${describe(translation)}}),\n`;
    }
  }
  const fields = `format: ${COMPILED_FORMAT},\nunits: {${units}},\nfingerprint: ${asciiJson(fingerprintOf(executable))},`;
  return `// Written by wick compile. Do not edit.\nexport default {\n${fields}\n};\n`;
}

function title(fn: FunctionRef, head: number | undefined): string {
  const name = fn.module === TOP_LEVEL ? "The top level" : asciiJson(`${fn.module.name}::${fn.name}`);
  return head === undefined ? name : `${name}, from the loop at address ${head}`;
}

function loopHeads(translator: Translator, fn: FunctionRef): Set<number> {
  const heads = new Set<number>();
  for (const { instructions, successors } of translator.wholeGraph(fn)?.blocks.values() ?? []) {
    const last = instructions.at(-1)!;
    const target = successors[0]?.address;
    if (last.opcode?.flow !== "next" && target === jumpTarget(last) && target <= last.address) heads.add(target);
  }
  return heads;
}

function describe({ source, links, sites }: Translation): string {
  return `links: ${asciiJson(links)},\nfactory(H,K,X){\n${factorySource(source)}\n},\nsites: ${asciiJson(sites)},\n`;
}
