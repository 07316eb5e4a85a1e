/** What the host calls, and the event loop. `src/js/host/` is the other side. */
import { errorFrom } from "./errors.js";
import { runJobs, throwUnhandledRejection } from "./jobs.js";
import { FULFILLED, PENDING, Promise, settle, stateOf, whenSettled } from "./promise.js";

/** The most arguments that `js.callHost` takes one by one. */
const HOST_ARGUMENTS = 4;

/**
 * A method is linked only if its name occurs in the script. So a script that could use a promise of the host's gets the
 * class, and any other is spared it. Awaiting mentions `then`.
 */
const PROMISE_USES = {
  then() {
    return Promise;
  },
  catch() {
    return Promise;
  },
  finally() {
    return Promise;
  },
};

/** Names what the host needs in every script. It is never called. */
export function linkedForHost() {
  hostFunction();
  runCall();
  constructThis();
  staleBody();
  standInClass();
  typedArrayLength();
  dateToPrimitive();
  errorFrom();
  return PROMISE_USES;
}

/** The host makes its own closures of the method, around each function that it gives. */
function hostFunction(handle) {
  return {
    callHost(a, b, c, d) {
      const count = js.count();
      return js.callHost(handle, this, count, a, b, c, d, count > HOST_ARGUMENTS ? js.arguments() : undefined);
    },
  };
}

/** A reload puts this in the place of a generator or an async function that changed while it was suspended. */
function staleBody() {
  js.raise("Error", "This generator or async function was changed by a reload, and cannot go on");
}

/** The host's `new`, with the class as `this`. */
function constructThis(args) {
  const self = js.instantiate(this);
  return js.constructed(js.applyNew(this, self, args), self);
}

/** These three are members of the prototypes in `host/stand-ins.ts`. */
function standInClass() {
  js.refuse("Calling a built-in class that the script never names", "name it");
}

function typedArrayLength() {
  return js.typedLength(this);
}

function dateToPrimitive(hint) {
  const time = js.getPrivate(this, "\ufdd0\ufdd1#Date#time");
  return hint === "number" ? time : js.dateMethod(time, "toString");
}

/** A whole call, as one task. */
function runCall(callee, args) {
  return finishCall(js.apply(callee, undefined, args));
}

/**
 * Runs jobs, and takes in the promises that the host gave this task, until none is left. If `result` is a promise it
 * waits for that too, and gives its value.
 */
function finishCall(result) {
  const state = stateOf(result);
  if (state !== undefined) wakeWhenSettled(state, js.taskId());
  for (;;) {
    runJobs();
    if (state !== undefined && state.status > FULFILLED) throw state.value;
    throwUnhandledRejection();
    const arrival = js.nextArrival(state !== undefined && state.status === PENDING);
    if (arrival === false) return state === undefined ? result : state.value;
    if (js.isArray(arrival)) settle(arrival[0], arrival[1], arrival[2]);
  }
}

/** Another task may be the one that settles the promise. */
function wakeWhenSettled(state, task) {
  whenSettled(state, () => js.wakeTask(task));
}

/** Called last by the top level, with the promise of the entry module if that awaits. */
export function finishMain(promise) {
  finishCall(promise);
}
