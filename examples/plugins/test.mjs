// A plugin is a module whose default export names it and lists its functions:
//
//   wick run program.candle --plugin examples/plugins/test.mjs

/** @type {import("wickvm").NativeType} */
const token = { name: "Native", save: () => null, restore: () => null };

/**
 * @param {(line: string) => void} print
 * @returns {import("wickvm").Plugin}
 */
export function testPlugin(print) {
  return {
    name: "test",
    version: "1.0.0",
    modules: {
      test: {
        // `params` says how to check and convert each argument. "display" takes any value, as text.
        print: { params: ["display"], call: (_vm, text) => print(text) },
        fail: {
          params: [],
          call(vm) {
            throw vm.error("InvalidInput", "boom");
          },
        },
        // "value" passes an argument as it is, so an object keeps its identity.
        id: { params: ["value"], call: (_vm, value) => value },
        native: { params: [], call: (vm) => vm.newNative(token, null) },
      },
    },
    nativeTypes: [token],
  };
}

export default testPlugin((line) => console.log("%s", line));
