import { type NativeType, native, type ObjectRef } from "../../src/candle/vm/index.js";
import { host } from "./support.js";

export const box: NativeType<{ content }> = {
  name: "Box",
  children: ({ content }) => [content],
  save: ({ content }) => ({ content }),
  restore: (saved) => ({ content: (saved as ObjectRef).get("content") }),
};

export const fixtureSlot = { name: "fixture", create: () => ({}) };

/** The plugin of the fixtures. Its state is the number of boxes that it has made. */
export function fixturePlugin(state = { boxes: 0 }) {
  return host(
    {
      record: native([], () => ({ z: 1, a: 2 })),
      box: native(["value"], (vm, content) => {
        state.boxes++;
        return vm.newNative(box, { content });
      }),
      twice: native(
        ["callable"],
        (vm, callee) => vm.callThen(callee, [], callee),
        (vm, before, result) =>
          typeof before === "number" ? before + Number(result) : vm.callThen(before, [], result),
      ),
      wait: native(["value"], (vm, request) => vm.suspend(request)),
    },
    {
      nativeTypes: [box],
      save: () => state.boxes,
      restore(saved) {
        state.boxes = saved as number;
      },
    },
  );
}
