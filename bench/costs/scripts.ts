/** The trials of JavaScript's operators and built-ins, as one script. */
import { pathToFileURL } from "node:url";
import { inProject } from "../processes.js";
import { OPERANDS, SCRIPT_SUBJECTS } from "./script-subjects.js";
import { type Suite, type Trial, untilStopped } from "./suite.js";

const { compile, runScript, ScriptError }: typeof import("wickvm/js") = await import(
  pathToFileURL(inProject("dist/js.js")).href
);

interface ScriptTrial extends Trial {
  /** Into `SCRIPT_SUBJECTS`. */
  readonly index: number;
}

/** The subjects that may change an operand, which must then be made again. */
const CHANGES =
  /push|pop|shift|splice|sort|reverse|fill|Within|clear|delete|add|set|freeze|seal|prevent|assign|define| = 1/;

const SOURCE = `
const list = (length, item) => Array.from({ length }, (_, i) => item(i));
const MAKERS = {
${Object.entries(OPERANDS)
  .map(([name, code]) => `${JSON.stringify(name)}: (n) => ${code},`)
  .join("\n")}
};
let owner;
const SUBJECTS = [
${SCRIPT_SUBJECTS.map(({ code }) => `(a, b, c) => ${code},`).join("\n")}
];

// An operand is made once for each position, so that two equal operands are two objects.
const made = [{}, {}, {}];
let subject, a, b, c, kept;

export function prepare(index, names, size) {
  subject = SUBJECTS[index];
  [a, b, c] = names.map((name, position) => (made[position][name] ??= MAKERS[name](size)));
}

export function release(changed) {
  kept = subject = a = b = c = undefined;
  if (changed !== undefined) made[0][changed] = undefined;
}

function attempt() {
  try {
    return subject(a, b, c);
  } catch (error) {
    return error;
  }
}

export function once() {
  const result = attempt();
  return result !== a && result !== null && ["string", "object", "function"].includes(typeof result);
}

export function repeat() {
  for (;;) attempt();
}

export function keep() {
  for (kept = []; ; ) kept.push(attempt());
}
`;

let built: ReturnType<typeof compile> | undefined;

export const SCRIPTS: Suite<ScriptTrial> = {
  name: "JavaScript",
  // Whatever takes long is a function of the plugin, which both tiers call alike.
  tiers: ["off"],
  trials: SCRIPT_SUBJECTS.flatMap(({ name, choices }, index) =>
    choices.map((operands) => ({ subject: name, operands, fillsMemory: false, index })),
  ),
  async open(jit, maxMemory, size) {
    built ??= compile(SOURCE);
    const ignore = (): void => {};
    const { vm, exports } = await runScript(await built, {
      jit,
      maxMemory,
      console: ignore,
      onError: ignore,
      clock: () => 0,
    });
    const run = (call: () => void): string | undefined =>
      untilStopped(vm, () => {
        try {
          call();
        } catch (error) {
          // A promise that was rejected and never handled ends the call that made it.
          if (!(error instanceof ScriptError)) throw error;
        }
      });
    return {
      vm,
      prepare({ subject, index, operands }) {
        exports.prepare(index, operands, size);
        return {
          once() {
            let madeObject = false;
            run(() => (madeObject = exports.once()));
            return madeObject;
          },
          repeat: () => run(exports.repeat) === "Timeout",
          keep: () => run(exports.keep),
          release: () => run(() => exports.release(CHANGES.test(subject) ? operands[0] : undefined)),
        };
      },
    };
  },
};
