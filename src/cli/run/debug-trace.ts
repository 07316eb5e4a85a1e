/** What `wick run --debug` prints, in the reference VM's words. */
import { hex, printable } from "../../bytes/text.js";
import type { Executable } from "../../candle/format/executable.js";
import { OPCODES, type Opcode } from "../../candle/format/opcodes.js";
import type { Frame } from "../../candle/runtime/frame.js";
import { displayReference } from "../../candle/runtime/values/display.js";
import type { Plugin, Vm, VmOptions } from "../../candle/vm/index.js";

function label({ name, byte }: Opcode): string {
  return `${name} (0x${hex(byte, 2)})`;
}

export class DebugTrace {
  private lastOpcode: Opcode | undefined;
  private lastAddress = 0;
  /** Of the frame in which the latest error arose. */
  private registers: Frame["registers"] = [];

  constructor(private readonly write: (text: string) => void) {}

  say(line: string): void {
    this.write(`DEBUG: ${line}\n`);
  }

  loadedPlugins(plugins: readonly Plugin[], paths: readonly string[]): void {
    this.loader("Reading header");
    this.loader("Loading plugins");
    for (const [k, { name, version, modules }] of plugins.entries()) {
      this.loader(`Loading plugin #${k} (path="${paths[k] ?? "built in"}")`);
      this.loader(
        `Plugin loaded! (name="${name}", version="${version}", module_count="${Object.keys(modules).length}")`,
      );
      for (const [m, [module, functions]] of Object.entries(modules).entries()) {
        this.loader(`Reading module #${m}`);
        this.loader(`Module info read! (name="${module}", function_count="${Object.keys(functions).length}")`);
        for (const [f, [fn, { params }]] of Object.entries(functions).entries()) {
          this.loader(`Reading function #${f}`);
          this.loader(`Function info read! (name="${fn}", parameter_count="${params.length}")`);
        }
      }
    }
  }

  loadedProgram({ plugins, modules, resources }: Executable): void {
    this.loader("Reading plugin dependency table");
    for (const [k, { name, version }] of plugins.entries()) {
      this.write(printable(`(LOADER) Read dependency #${k} (name="${name}", version="${version}")\n`));
    }
    this.loader("Reading module table");
    for (const [m, module] of modules.entries()) {
      this.loader(`Reading module #${m}`);
      this.loader(`Module info read! (name="${module.name}", function_count=${module.functions.length})`);
      for (const [f, { name, entry, parameters, captures }] of module.functions.entries()) {
        const counts = `parameter_count=${parameters}, capture_count=${captures}`;
        this.loader(`Reading function #${f}`);
        this.loader(`Function read! (name="${name}", entry=0x${hex(entry, 8)}, ${counts})`);
      }
    }
    this.loader("Reading resource table");
    for (const [k, { id, data }] of resources.entries()) {
      this.loader(`Reading resource #${k}`);
      this.loader(`Resource read! (id=${id}, size=${data.length} bytes)`);
    }
    this.say("Program loaded!");
    this.say("Starting Virtual Machine");
  }

  vmOptions(code: Uint8Array): VmOptions {
    return {
      debug: true,
      observer: {
        step: (_fn, address) => {
          const opcode = OPCODES[code[address] ?? -1];
          this.lastAddress = address;
          this.lastOpcode = opcode ?? this.lastOpcode;
          if (opcode) this.write(`(VM) DEBUG: 0x${hex(address, 8)} | ${label(opcode)}\n`);
          return false;
        },
        raised: (_error, frames) => {
          const frame = frames.at(-1)!;
          // Inside a call, register 0 shows as Null.
          const hidden = (register: number): boolean =>
            frame.fn.native !== undefined || frame.fn.dropsWritesTo(register);
          this.registers = Array.from(frame.registers, (value, register) => (hidden(register) ? null : value));
          return false;
        },
      },
      collector: {
        allocated: (id) => this.write(`(HEAP) DEBUG: Allocated object #${id}\n`),
        collected: ({ allocations, marked, swept, milliseconds }) => {
          this.write(`(VM) DEBUG: Running GC (${allocations} allocations since last GC)\n`);
          this.write(`(GC) DEBUG: Marked ${marked} value(s)\n(GC) DEBUG: Swept ${swept} object(s)\n`);
          this.write(`(GC) DEBUG: Took ${(milliseconds * 1000).toFixed(3)}µs\n`);
        },
      },
    };
  }

  /** The instruction and the registers at an unhandled error. */
  errorDetails(vm: Vm): string {
    const shown = this.registers.slice(0, this.registers.findLastIndex((value) => (value ?? null) !== null) + 1);
    const width = `${shown.length - 1}`.length;
    const rows = shown.map((value, k) => `R${`${k}`.padEnd(width)} │ ${displayReference(vm.machine, value ?? null)}`);
    const opcode = this.lastOpcode ? label(this.lastOpcode) : "NONE";
    const instruction = `\nInstruction:\n   Last opcode: ${opcode}\n   PC: 0x${hex(this.lastAddress, 8)}\n`;
    return printable(`${instruction}\nRegisters:\n   ${rows.join("\n   ") || "NONE"}\n`);
  }

  private loader(line: string): void {
    this.write(printable(`(LOADER) DEBUG: ${line}\n`));
  }
}
