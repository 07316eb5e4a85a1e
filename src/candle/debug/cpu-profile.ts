import { locate } from "../format/debug-info.js";
import type { CallNode } from "./call-tree.js";
import { functionName } from "./describe.js";
import type { Recorder } from "./recorder.js";

/** The content of a `.cpuprofile` file: `Profiler.Profile` of the Chrome DevTools Protocol. */
export interface CpuProfile {
  readonly nodes: readonly CpuProfileNode[];
  readonly startTime: number;
  readonly endTime: number;
  readonly samples: readonly number[];
  readonly timeDeltas: readonly number[];
}

interface CpuProfileNode {
  readonly id: number;
  readonly callFrame: {
    readonly functionName: string;
    readonly scriptId: string;
    readonly url: string;
    readonly lineNumber: number;
    readonly columnNumber: number;
  };
  readonly hitCount: number;
  readonly children: number[];
}

/** DevTools takes a time of 0 to be missing, and then shows an empty chart. */
const START_TIME = 1_000_000;

/** One unit of fuel is one microsecond. A sample lasts until the next. */
export function cpuProfileOf(recorder: Recorder): CpuProfile {
  recorder.settle();
  const { root, overflow } = recorder.tree;
  const { debugInfo } = recorder.program;
  const nodes: CpuProfileNode[] = [];
  const samples: number[] = [];
  const timeDeltas = [0];

  function add(name: string, node: CallNode | undefined, parent: CpuProfileNode | undefined): CpuProfileNode {
    const fn = node?.tally?.fn;
    const source = fn && !fn.native && debugInfo ? locate(debugInfo, fn.entry) : undefined;
    const { file = "", line = 0, column = 0 } = source ?? {};
    const callFrame = { functionName: name, scriptId: "0", url: file, lineNumber: line - 1, columnNumber: column - 1 };
    const added = { id: nodes.length + 1, callFrame, hitCount: node?.self ?? 0, children: [] };
    nodes.push(added);
    parent?.children.push(added.id);
    return added;
  }

  function sample({ id }: CpuProfileNode, fuel: number): void {
    if (fuel === 0) return;
    samples.push(id);
    timeDeltas.push(fuel);
  }

  /** A unit of the caller's fuel comes before each callee. DevTools' rounding can nest two calls that touch. */
  function addDescendants(top: CallNode, added: CpuProfileNode): void {
    const pending = [{ caller: added, fuel: top.self, callees: top.children?.values() }];
    while (pending.length > 0) {
      const open = pending.at(-1)!;
      const node: CallNode | undefined = open.callees?.next().value;
      const fuel = node ? Math.min(open.fuel, 1) : open.fuel;
      sample(open.caller, fuel);
      open.fuel -= fuel;
      if (node) {
        const caller = add(functionName(node.tally!.fn, debugInfo), node, open.caller);
        pending.push({ caller, fuel: node.self, callees: node.children?.values() });
      } else pending.pop();
    }
  }

  const top = add("(root)", root, undefined);
  addDescendants(root, top);
  if (overflow.children) addDescendants(overflow, add("(other call paths)", overflow, top));
  // Viewers give the last sample no length of its own.
  samples.push(add("(idle)", undefined, top).id);
  return { nodes, startTime: START_TIME, endTime: START_TIME + recorder.fuelCharged, samples, timeDeltas };
}
