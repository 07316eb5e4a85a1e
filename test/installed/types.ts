// What a careful TypeScript user writes. It is only checked, never run.
import { load, native, type Plugin } from "wickvm";
import { compile, runScript } from "wickvm/js";

interface Item {
  name: string;
  count: number;
}

const item: Item = { name: "a", count: 1 };
const plugin: Plugin = { name: "items", version: "1.0.0", modules: { items: { first: native([], () => item) } } };
const vm = load(new Uint8Array(), { plugins: [plugin] }).createVm();
vm.call("main::f", item);
vm.call("main::f", [item]);
vm.fromJS({ a: 1 }).get("a");
// @ts-expect-error: a symbol has no Candle value
vm.call("main::f", Symbol());

export async function weigh(source: string): Promise<number> {
  const script = await runScript<{ weigh(item: Item): number }>(await compile(source), { globals: { item } });
  // @ts-expect-error: the exports have the types that the host declared
  script.exports.weigh("a");
  return script.exports.weigh(item);
}
