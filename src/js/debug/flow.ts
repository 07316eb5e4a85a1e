/** Where a script pauses and suspends, by the marks that its compiler left in the debug information. */
import type { Flow, Suspension } from "../../candle/debug/language.js";
import { readRegister } from "../../candle/debug/variables.js";
import { scopeAt } from "../../candle/format/debug-info.js";
import type { Program } from "../../candle/vm/index.js";
import { MARKS } from "../debug-marks.js";
import { languageError, thrownValue } from "../runtime/operations/control.js";
import { awaitersOf, awaitOf, callDrivenBy } from "./async-calls.js";
import { CatchPredictor } from "./catching.js";

export function flowOf({ executable, debugInfo }: Program): Flow {
  const info = debugInfo!;
  const pauses: number[] = [];
  const suspensions: Suspension[] = [];
  for (const { name, start = 0, end = 0 } of info.scopes.flatMap(({ registers }) => registers)) {
    const waits = name.startsWith(MARKS.awaits);
    if (name === MARKS.pause) pauses.push(start);
    else if (waits || name.startsWith(MARKS.yields)) suspensions.push({ leaves: start, resumes: end, waits });
  }
  const predictor = new CatchPredictor(executable.code, info);
  return {
    pauses,
    suspensions,
    callOf(frame) {
      const mark = scopeAt(info, frame.address)?.registers.find(({ name }) => name === MARKS.frame);
      return mark ? readRegister(frame, mark.register) : null;
    },
    waiterOf(frame) {
      const ended = callDrivenBy(frame);
      const waiter = ended && awaitersOf(ended).find(Boolean);
      const resumes = waiter && awaitOf(waiter, info)?.end;
      return resumes === undefined ? undefined : { call: waiter!.frame, resumes };
    },
    catches: (frames) => predictor.catches(frames),
    nameError(error) {
      const own = [error.errorType, error.message.text] as const;
      const [type, message] = thrownValue(error) === undefined ? languageError(...own) : own;
      return { type, message };
    },
  };
}
