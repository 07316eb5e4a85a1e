import type { ChangeDesc, Text } from "@codemirror/state";
import type { ViewUpdate } from "@codemirror/view";
import { type Frame, hasCode } from "../languages/run.js";
import { followLine } from "./marks.js";

/** The edits since a run began. A run names lines of the text that it was built from, and this finds them now. */
export class EditTrail {
  private edits: { before: Text; changes: ChangeDesc; after: Text } | undefined;

  add({ startState, changes, state }: ViewUpdate): void {
    const { edits } = this;
    this.edits = {
      before: edits?.before ?? startState.doc,
      changes: edits ? edits.changes.composeDesc(changes.desc) : changes.desc,
      after: state.doc,
    };
  }

  /** After any edit a frame loses its address, since the code is laid out anew. */
  follow(frames: readonly Frame[]): Frame[] {
    const { edits } = this;
    return frames.map((frame) => {
      if (!edits || !hasCode(frame)) return frame;
      const line = frame.line && followLine(frame.line, edits.before, edits.changes, edits.after);
      return { name: frame.name, line, column: frame.column, gone: line === undefined };
    });
  }
}
