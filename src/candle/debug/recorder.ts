import type { Op } from "../format/opcodes.js";
import type { Machine, Observer } from "../runtime/machine.js";
import type { FunctionRef } from "../runtime/values/functions.js";
import type { Program, Vm } from "../vm/index.js";
import type { Task } from "../vm/task.js";
import { type CallNode, CallTree } from "./call-tree.js";
import { FrameKinds } from "./frame-kinds.js";

/** The calls of one task that have not returned, with those of the calls that plugins have nested in it. */
class CallStack {
  readonly functions: FunctionRef[] = [];
  /** What each call's fuel goes to. A hidden or inline function has the node of its caller. */
  readonly nodes: CallNode[] = [];
  /** The instruction that was being charged when each call was made. */
  readonly callSites: number[] = [];
  /** Whether the latest event may have ended the innermost call. If it cannot have, reaching its entry is a jump, not a call. */
  mayHaveLeft = false;

  /** `base` is the depth of the outermost call. */
  constructor(readonly base: number) {}
}

/**
 * Counts calls and fuel. The VM tells it only what is about to run, so each event first charges the fuel used since the
 * one before, and a return shows as a change of depth.
 */
export class Recorder implements Observer {
  readonly tree = new CallTree();
  /** By address. What a native or a hidden function uses goes to the instruction that called it. */
  readonly fuelAt: Float64Array;
  /** The machine's `fuelUsed` when recording began, and up to which fuel has been charged. */
  private origin = 0;
  private fuel = 0;
  private readonly code: Uint8Array;
  /** An index of `fuelAt` that is no address. */
  private readonly nowhere: number;
  private machine!: Machine;
  private scheduler!: Vm["scheduler"];
  private task: Task | undefined = undefined;
  private readonly stacks = new WeakMap<Task, CallStack>();
  private stack = new CallStack(0);
  /** What is running, and where. */
  private node = this.tree.root;
  private fn: FunctionRef | undefined = undefined;
  private depth = -1;
  private address: number;
  /** The instruction that is charged. It stays at the call while a hidden function runs. */
  private site: number;
  private hidden = false;
  private readonly kinds: FrameKinds;
  private raisedSince = false;

  constructor(readonly program: Program) {
    this.code = program.executable.code;
    this.nowhere = this.code.length + 1;
    this.address = this.site = this.nowhere;
    this.kinds = new FrameKinds(program.debugInfo);
    this.fuelAt = new Float64Array(this.nowhere + 1);
  }

  get fuelCharged(): number {
    return this.fuel - this.origin;
  }

  /** A VM from a snapshot has used fuel already, and is in the middle of some calls. */
  attach(vm: Vm): void {
    const { machine } = vm;
    const { main } = vm.scheduler;
    this.machine = machine;
    this.scheduler = vm.scheduler;
    this.origin = this.fuel = machine.fuelUsed;
    this.task = main;
    this.stacks.set(main, this.stack);
    for (const { fn, address } of main.frames) {
      this.call(fn);
      if (!fn.native) this.moveTo(address);
    }
  }

  step(fn: FunctionRef, address: number, depth: number): boolean {
    if (depth === this.depth && fn === this.fn && address !== fn.entry && this.scheduler.current === this.task)
      this.charge();
    else this.arrive(fn, depth, address === fn.entry);
    this.moveTo(address);
    return false;
  }

  native(fn: FunctionRef, depth: number): void {
    this.arrive(fn, depth, true);
  }

  raised(): boolean {
    this.raisedSince = true;
    return false;
  }

  /**
   * Brings every figure up to date, without ending the calls that are in progress. Ctrl+C can stop the run halfway
   * through an event, so this does not count on the stack and the tallies agreeing.
   */
  settle(): void {
    this.chargeAtTransfer();
    for (const tally of this.tree.tallies.values()) {
      if (tally.active > 0) tally.total += this.fuel - tally.since;
      tally.active = 0;
    }
    for (const node of this.stack.nodes) this.open(node);
  }

  private moveTo(address: number): void {
    this.address = address;
    if (!this.hidden) this.site = address;
  }

  private charge(upTo = this.machine.fuelUsed): void {
    const used = upTo - this.fuel;
    this.fuel = upTo;
    this.node.self += used;
    this.fuelAt[this.site]! += used;
  }

  private isReturning(): boolean {
    return this.fn?.native === undefined && this.code[this.address] === (4 satisfies Op<"Ret">);
  }

  /** A native function goes on unannounced when its callback returns, so all but the `Ret` itself is its fuel. */
  private chargeAtTransfer(): void {
    const { functions } = this.stack;
    if (this.isReturning() && functions.at(-2)?.native && this.machine.fuelUsed > this.fuel) {
      this.charge(this.fuel + 1);
      this.returnTo(functions.length - 1);
    }
    this.charge();
  }

  private arrive(fn: FunctionRef, depth: number, atEntry: boolean): void {
    this.stack.mayHaveLeft = this.raisedSince || this.isReturning() || this.fn?.native !== undefined;
    this.raisedSince = false;
    this.chargeAtTransfer();
    const task = this.scheduler.current!;
    if (task !== this.task) {
      this.task = task;
      if (!this.stacks.has(task)) this.stacks.set(task, new CallStack(depth));
      this.switchTo(this.stacks.get(task)!);
    }
    const level = depth - this.stack.base;
    const goesOn = this.stack.functions[level] === fn && !(atEntry && this.stack.mayHaveLeft);
    this.returnTo(goesOn ? level + 1 : level);
    if (!goesOn) this.call(fn);
  }

  private call(fn: FunctionRef): void {
    // The outermost call has no caller to take its fuel, so it is listed whatever its kind.
    const listed = this.stack.nodes.length === 0 || this.kinds.of(fn) === "own";
    const node = listed ? this.tree.nodeFor(this.node, fn) : this.node;
    if (listed) node.tally!.calls++;
    this.stack.functions.push(fn);
    this.stack.nodes.push(node);
    this.stack.callSites.push(this.site);
    this.open(node);
    this.focus();
  }

  private returnTo(length: number): void {
    const { functions, nodes, callSites } = this.stack;
    while (nodes.length > length) {
      this.close(nodes.pop()!);
      functions.pop();
      this.address = this.site = callSites.pop()!;
    }
    this.focus();
  }

  private focus(): void {
    const { functions, nodes, base } = this.stack;
    this.node = nodes.length > 0 ? nodes[nodes.length - 1]! : this.tree.root;
    this.fn = functions.at(-1);
    this.hidden = functions.length > 1 && this.kinds.of(this.fn!) === "hidden";
    this.depth = base + nodes.length - 1;
  }

  /** A task's calls are not charged for what other tasks use while it waits. */
  private switchTo(stack: CallStack): void {
    for (const node of this.stack.nodes) this.close(node);
    for (const node of stack.nodes) this.open(node);
    this.address = this.site = stack.callSites.at(-1) ?? this.nowhere;
    this.stack = stack;
    this.focus();
  }

  private open(node: CallNode): void {
    const tally = node.tally!;
    if (tally.active++ > 0) return;
    tally.since = this.fuel;
    tally.outermost = node;
  }

  private close({ tally }: CallNode): void {
    if (--tally!.active === 0) tally!.total += this.fuel - tally!.since;
  }
}
