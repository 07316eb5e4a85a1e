/**
 * The host's side of library/core/jobs.js. The library has one queue, and a task can be paused or cut off at any
 * instruction. So a paused task takes its jobs and rejections with it, where no other task runs or reports them early,
 * and those of a task that is cut off end with it.
 */
import { RuntimeError } from "../../candle/runtime/errors.js";
import type { Frame } from "../../candle/runtime/frame.js";
import { Reference } from "../../candle/runtime/host/boundary.js";
import type { Slot } from "../../candle/runtime/host/plugin.js";
import type { Machine } from "../../candle/runtime/machine.js";
import { ELEMENT_SIZE } from "../../candle/runtime/memory/sizes.js";
import type { Value } from "../../candle/runtime/values/values.js";
import type { SharedState } from "../../candle/vm/scheduler.js";
import type { Task } from "../../candle/vm/task.js";
import type { Vm } from "../../candle/vm/vm.js";
import { LIBRARY_MODULE, libraryGlobal } from "../abi.js";
import { libraryFunction } from "./library.js";

/** These read and then change the queue or a promise. Each turn of their loops makes a call, at which a task can pause. */
const INDIVISIBLE = new Set(["enqueueJob", "runJobs", "noteRejection", "settle", "whenSettled", "finishCall"]);
/** `finishCall` calls this between two looks at a promise that must agree. */
const PART_OF_ITS_CALLER = "throwUnhandledRejection";

/** Entries that have been taken from a list, and the index of the first that is not spent. */
type Part = [entries: Reference, start: number] | null;

/** The jobs and the rejections of paused tasks, by task id. As a slot, it is measured, saved and reloaded. */
const SET_ASIDE: Slot<Map<number, [Part, Part]>> = { name: "wickvm/js jobs", create: () => new Map() };

/** One of the library's lists, which is in a global. It adds to the end, and replaces the list to drop what is spent. */
class SharedList {
  private readonly slot: number;
  private readonly startSlot: number | undefined;
  /** The list and its start as the running task found them, if it had entries. Those up to `foundEnd` are not that task's. */
  private found: Value[] | undefined = undefined;
  private foundStart = 0;
  private foundEnd = 0;

  /** The global `startName` has the index of the first entry that is not spent. Without one, none is. */
  constructor(
    private readonly machine: Machine,
    name: string,
    startName?: string,
  ) {
    this.slot = machine.image.globalSlot(libraryGlobal(name));
    this.startSlot = startName === undefined ? undefined : machine.image.globalSlot(libraryGlobal(startName));
  }

  /** A script that has no promises has no list. */
  get isEmpty(): boolean {
    return !(this.machine.globals[this.slot] as Value[] | null | undefined)?.length;
  }

  private get entries(): Value[] {
    return this.machine.globals[this.slot] as Value[];
  }

  private get start(): number {
    return this.startSlot === undefined ? 0 : (this.machine.globals[this.startSlot] as number);
  }

  /** Notes whose the present entries are, before a task runs. */
  mark(areOthers: boolean): void {
    this.found = areOthers && !this.isEmpty ? this.entries : undefined;
    if (this.found === undefined) return;
    this.foundStart = this.start;
    this.foundEnd = this.found.length;
  }

  /** Removes what has been added since `mark`. A task that has begun on the earlier entries takes those too. */
  take(): Part {
    if (this.isEmpty) return null;
    const { entries, start, machine } = this;
    if (entries === this.found && start === this.foundStart) {
      return entries.length === this.foundEnd ? null : [new Reference(machine, entries.splice(this.foundEnd)), 0];
    }
    this.replace([], 0);
    return [new Reference(machine, entries), start];
  }

  putBack(part: Part): void {
    if (part === null) return;
    const [entries, start] = [part[0].target as Value[], part[1]];
    if (this.isEmpty) {
      this.replace(entries, start);
      return;
    }
    this.machine.charge(entries.length * ELEMENT_SIZE);
    for (const entry of entries.slice(start)) this.entries.push(entry);
  }

  private replace(entries: Value[], start: number): void {
    this.machine.globals[this.slot] = entries;
    if (this.startSlot !== undefined) this.machine.globals[this.startSlot] = start;
  }
}

export class JobQueue implements SharedState {
  private readonly jobs: SharedList;
  private readonly rejections: SharedList;

  constructor(private readonly vm: Vm) {
    this.jobs = new SharedList(vm.machine, "jobs", "nextJob");
    this.rejections = new SharedList(vm.machine, "rejections");
  }

  /** Whether there is a job to run, or a rejection that nothing may have handled. */
  get hasWork(): boolean {
    return !this.jobs.isEmpty || !this.rejections.isEmpty;
  }

  isChanging({ fn, address }: Frame): boolean {
    if (fn.module.name !== LIBRARY_MODULE) return false;
    return fn.name === PART_OF_ITS_CALLER || (INDIVISIBLE.has(fn.name) && address !== fn.entry);
  }

  enter(task: Task): void {
    // A task that starts in `finishCall` goes on with the work that a call has left.
    const areOthers = this.hasWork && task.start?.callee !== libraryFunction(this.vm.machine, "finishCall");
    this.jobs.mark(areOthers);
    this.rejections.mark(areOthers);
    const own = task.id < 0 ? undefined : this.forget(task);
    if (own === undefined) return;
    this.jobs.putBack(own[0]);
    this.rejections.putBack(own[1]);
  }

  /** A task that has returned, thrown or suspended itself leaves its jobs to whichever runs the queue next. */
  leave(task: Task): void {
    if (!this.hasWork) return;
    const isCutOff = task.failure !== undefined && !(task.failure instanceof RuntimeError);
    if (task.state !== "paused" && !isCutOff) return;
    const [jobs, rejections] = [this.jobs.take(), this.rejections.take()];
    if (isCutOff || (jobs === null && rejections === null)) return;
    this.vm.scheduler.keep(task);
    this.vm.slot(SET_ASIDE).set(task.id, [jobs, rejections]);
  }

  /** Removes and gives what a task has set aside. Looking makes no slot, so that a script without one saves none. */
  forget({ id }: Task): [Part, Part] | undefined {
    if (!this.vm.scheduler.slots?.states.has(SET_ASIDE.name)) return undefined;
    const all = this.vm.slot(SET_ASIDE);
    const own = all.get(id);
    all.delete(id);
    return own;
  }
}
