import { type Bytes, viewOf } from "../../bytes/view.js";
import { mayGenerateCode } from "../../codegen/allowed.js";
import type { DebugInfo } from "../format/debug-info.js";
import { LoadError } from "../format/errors.js";
import { type Executable, readExecutable } from "../format/executable.js";
import { justInTime, UnitInstaller, type UnitSource } from "../jit/compiler.js";
import { precompiled } from "../jit/precompiled.js";
import { UsageError } from "../runtime/errors.js";
import { type PluginLayout, PluginSet } from "../runtime/host/plugin-set.js";
import { builtInKind } from "../runtime/host/realms.js";
import { Image } from "../runtime/image.js";
import { checkOptionNames, type LoadOptions, type VmOptions } from "./options.js";
import { Vm } from "./vm.js";

/** Ten times what a million lines of CASM come to. Decoded code is several times larger. */
const MAX_CODE_BYTES = 64 * 2 ** 20;

/** Reads and checks an executable. The program refers to `bytes` without copying them, so leave them unchanged. */
export function load(bytes: Bytes, options: LoadOptions = {}): Program {
  return new Program(fixedBytes(bytes, "load needs the bytes of an executable"), options);
}

/** @internal A view of `bytes`; or a copy, if their buffer is resizable or shared, since browsers decode no text from those. */
export function fixedBytes(bytes: Bytes, need: string): Uint8Array {
  const view = viewOf(bytes, need, UsageError);
  return builtInKind(view.buffer) === "ArrayBuffer" && !(view.buffer as ArrayBuffer).resizable ? view : view.slice();
}

/** A loaded executable. Its VMs share its decoded and compiled code, and nothing that a program can change. */
export class Program {
  /** Its plugin requirements, modules, functions and resources. */
  readonly executable: Executable;
  readonly debugInfo: DebugInfo | undefined;
  /** @internal */
  readonly plugins: PluginSet;
  private readonly compiled: UnitSource | undefined;
  private latestLayout: PluginLayout | undefined = undefined;
  /** By the shape of their plugins. */
  private readonly images = new Map<string, Image>();
  private readonly observedImages = new Map<string, Image>();

  /** @internal */
  constructor(
    /** @internal */
    readonly bytes: Uint8Array,
    /** @internal */
    readonly options: LoadOptions,
  ) {
    checkOptionNames(options, "load");
    if (!["auto", "always", "off"].includes(options.jit ?? "auto")) {
      throw new UsageError(`jit must be "auto", "always" or "off", but is "${options.jit}"`);
    }
    this.debugInfo = options.debugInfo;
    this.plugins = new PluginSet(options.plugins ?? []);
    this.executable = readExecutable(bytes, options.plugins && this.plugins);
    const { length } = this.executable.code;
    if (length > MAX_CODE_BYTES) {
      throw new LoadError(
        "ReachedCodeSizeLimit",
        `Code size is limited to ${MAX_CODE_BYTES} bytes`,
        bytes.length - length,
      );
    }
    this.compiled = options.compiled && precompiled(options.compiled, this.executable);
  }

  createVm(options: VmOptions = {}): Vm {
    checkOptionNames(options, "createVm");
    const plugins = options.plugins ? new PluginSet(options.plugins, this.latestLayout) : this.plugins;
    this.latestLayout = plugins.layout;
    return new Vm(this, this.imageFor(plugins, Boolean(options.collector || options.observer)), plugins, options);
  }

  private imageFor(plugins: PluginSet, observed: boolean): Image {
    const images = observed ? this.observedImages : this.images;
    let image = images.get(plugins.layout.shape);
    if (image === undefined) {
      const checked = plugins === this.plugins && this.options.plugins;
      image = new Image(checked ? this.executable : readExecutable(this.bytes, plugins), plugins, observed);
      const { jit, stress } = this.options;
      const eager = jit === "always";
      if (!observed && jit !== "off") {
        if (this.compiled) image.compiler = new UnitInstaller(image, this.compiled, eager);
        else if (mayGenerateCode())
          image.compiler = new UnitInstaller(image, justInTime(image, eager, !!stress), eager, stress);
      }
      images.set(plugins.layout.shape, image);
    }
    return image;
  }
}
