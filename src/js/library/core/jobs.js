/** The queue of microtasks. It is apart from Promise so that a script with no promises links none of that. */

/** Each job is three entries: a function and its two arguments. */
let jobs = [];
let nextJob = 0;
/** The promises that were rejected with no handler, each as its state, until the host has looked. */
let rejections = [];

export function enqueueJob(run, a, b) {
  const { length } = jobs;
  jobs[length] = run;
  jobs[length + 1] = a;
  jobs[length + 2] = b;
}

/** How many entries may be spent before the queue is moved up, so that an endless chain of jobs holds no more. */
const SPENT_ENTRIES = 3000;

/** Runs jobs until there are none. One that throws ends this, and the rest stay queued. */
export function runJobs() {
  while (nextJob < jobs.length) {
    const run = jobs[nextJob];
    const a = jobs[nextJob + 1];
    const b = jobs[nextJob + 2];
    nextJob += 3;
    if (nextJob === jobs.length || (nextJob > SPENT_ENTRIES && nextJob * 2 > jobs.length)) {
      jobs = js.rest(jobs, nextJob);
      nextJob = 0;
    }
    run(a, b);
  }
}

export function noteRejection(state) {
  rejections[rejections.length] = state;
}

/** Throws the reason of the first promise that was rejected and is still not handled, as Node ends with it. */
export function throwUnhandledRejection() {
  if (rejections.length === 0) return;
  const all = rejections;
  rejections = [];
  for (let i = 0; i < all.length; i++) if (!all[i].isHandled) throw all[i].value;
}

export function queueMicrotask(callback) {
  js.callable(callback);
  enqueueJob(() => callback());
}
