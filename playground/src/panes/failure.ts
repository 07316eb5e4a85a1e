import { button, el, fill, span } from "../dom.js";
import { type Failure, type Frame, hasCode } from "../languages/run.js";
import { framePlace, grouped } from "../text.js";

/** A longer trace shows this many frames from each end. */
const FRAMES_AT_EACH_END = 6;

/** Candle's types of error are words such as `Type`. A script's are whole names, and Game Event Script's are codes. */
function titleOf(type: string): string {
  return /Error$|^Uncaught$|\./.test(type) ? type : `${type} Error`;
}

/** Shows an error and its stack trace in `box`, or hides the box. */
export function showFailure(box: HTMLElement, failure?: Failure, visit?: (frame: Frame) => void): void {
  box.hidden = !failure;
  if (!failure) return;
  const rows = failure.trace.map((frame) => {
    const place = framePlace(frame);
    const link = hasCode(frame) ? button({ class: "link", click: () => visit?.(frame) }, place) : span("muted", place);
    return el("li", {}, `at ${frame.name} `, link);
  });
  const omitted = rows.length - 2 * FRAMES_AT_EACH_END;
  if (omitted > 1)
    rows.splice(FRAMES_AT_EACH_END, omitted, el("li", { class: "muted" }, `… ${grouped(omitted)} more frames`));
  fill(
    box,
    el("p", {}, el("strong", {}, `${titleOf(failure.type)}: `), failure.message),
    failure.hint !== undefined && el("p", { class: "muted" }, failure.hint),
    rows.length > 0 && el("ol", {}, ...rows),
  );
}
