/** What `wick run --profile` prints for Game Event Script. */
import { isHandler } from "../../ges/format/binding-kinds.js";
import { bindingSignature } from "../../ges/format/listing.js";
import { type Binding, BindingKind, NONE, type Program } from "../../ges/format/model.js";
import { opcodeInfo } from "../../ges/format/opcodes.js";
import { sourceLine, sourceLocation } from "../../ges/format/source-lookup.js";
import type { Instance, Observer } from "../../ges/index.js";
import { grouped, share, table } from "../table.js";

const ROWS = 15;
const SHOWN_LINE_BYTES = 80;

interface Row {
  readonly opcodes: number;
  /** Made only for the rows that are shown. */
  label(): string;
}

interface RoutineRow extends Row {
  readonly isHandler: boolean;
  readonly runs: number;
}

export class Profiler {
  /** The opcodes of each handler with all that it calls, by its entry address. */
  private readonly totals = new Map<Instance, Map<number, number>>();

  readonly observer: Observer = {
    dispatchCompleted: (_message, _signature, { instance, address, opcodes }) => {
      if (!instance) return;
      const totals = this.totals.get(instance) ?? new Map<number, number>();
      this.totals.set(instance, totals.set(address!, (totals.get(address!) ?? 0) + opcodes));
    },
  };

  /** `files` has the path of each program, which stands for its source if it has no source map. */
  constructor(private readonly files: ReadonlyMap<Program, string>) {}

  report(instances: readonly Instance[]): string {
    const routines = instances.flatMap((instance) => this.routinesOf(instance));
    const lines = instances.flatMap((instance) => this.linesOf(instance));
    const all = lines.reduce((sum, { opcodes }) => sum + opcodes, 0);
    const section = <Shown extends Row>(heading: string[], rows: Shown[], first: (row: Shown) => string[]): string => {
      const used = rows.filter(({ opcodes }) => opcodes > 0).sort((a, b) => b.opcodes - a.opcodes);
      const cells = used.slice(0, ROWS).map((row) => [...first(row), ...counts(row), row.label()]);
      const more = used.length > ROWS ? `  ... and ${grouped(used.length - ROWS)} more\n` : "";
      return used.length > 0 ? `\n${table(heading, cells)}${more}` : "";
    };
    const counts = ({ opcodes }: Row): string[] => [grouped(opcodes), share(opcodes, all)];
    const runs = (row: RoutineRow): string[] => [grouped(row.runs)];
    const handlers = routines.filter((row) => row.isHandler);
    const callees = routines.filter((row) => !row.isHandler);
    return [
      `\nProfile: ${grouped(all)} opcodes\n`,
      section(["runs", "opcodes", "", "handler, with what it calls"], handlers, runs),
      section(["calls", "opcodes", "", "function, without what it calls"], callees, runs),
      section(["opcodes", "", "line"], lines, () => []),
    ].join("");
  }

  private routinesOf(instance: Instance): RoutineRow[] {
    const { program } = instance;
    const profile = instance.profile!;
    const byEntry = new Map(program.bindings.map((binding) => [binding.entryAddress, binding]));
    const entries = [...byEntry.keys()].filter((entry) => entry !== NONE).sort((a, b) => a - b);
    return entries.map((entry, index) => {
      const binding = byEntry.get(entry)!;
      const own = profile.subarray(entry, entries[index + 1]).reduce((sum, count) => sum + count, 0);
      return {
        isHandler: isHandler(binding),
        runs: profile[entry]!,
        opcodes: Math.max(own, this.totals.get(instance)?.get(entry) ?? 0),
        label: () => `${nameOf(program, binding)} (${this.placeOf(program, entry)})`,
      };
    });
  }

  /** An instruction that is not mapped to a source has a row of its own. */
  private linesOf({ program, profile }: Instance): Row[] {
    const rows = new Map<string | number, Row>();
    for (const [address, count] of profile!.entries()) {
      if (count === 0) continue;
      const location = sourceLocation(program, address);
      const key = location ? `${location.sourceId}:${location.line}` : address;
      const text = (): string | undefined =>
        location ? sourceLine(program, location, SHOWN_LINE_BYTES) : opcodeInfo(program.code[address]!.opcode)!.name;
      const label = (): string => `${this.placeOf(program, address)}  ${text() ?? ""}`.trimEnd();
      rows.set(key, { opcodes: count + (rows.get(key)?.opcodes ?? 0), label });
    }
    return [...rows.values()];
  }

  private placeOf(program: Program, address: number): string {
    const location = sourceLocation(program, address);
    return location ? `${location.name}:${location.line}` : `${this.files.get(program)} @${address}`;
  }
}

function nameOf(program: Program, binding: Binding): string {
  return (binding.kind === BindingKind.Record ? ":" : "") + bindingSignature(program, binding);
}
