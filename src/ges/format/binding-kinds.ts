import { type Binding, BindingKind } from "./model.js";
import type { NameForm } from "./names.js";

export type BindingKindName = keyof typeof BindingKind;

interface KindRules {
  readonly name: BindingKindName;
  readonly form: NameForm;
  /** Whether it has code in the program, as opposed to being an import. */
  readonly executable: boolean;
}

const RULES: readonly KindRules[] = [
  { name: "MessageHandler", form: "message", executable: true },
  { name: "MessageNameHandler", form: "message", executable: true },
  { name: "Function", form: "plain", executable: true },
  { name: "Predicate", form: "plain", executable: true },
  { name: "ExtensionCall", form: "extension", executable: false },
  { name: "OutboundMessage", form: "message", executable: false },
  { name: "Record", form: "type", executable: true },
  { name: "ExternalType", form: "type", executable: false },
];

export const BINDING_KINDS = new Map<number, KindRules>(RULES.map((rules) => [BindingKind[rules.name], rules]));

export function isHandler({ kind }: Pick<Binding, "kind">): boolean {
  return kind === BindingKind.MessageHandler || kind === BindingKind.MessageNameHandler;
}

/** A number for the set of bindings within which this one's id must be unique. */
export function idScope(binding: Pick<Binding, "kind" | "name">): number {
  return isHandler(binding) ? (binding.name + 1) * 0x100 + binding.kind : binding.kind;
}

/** The greatest needs that handlers declare, which is what the program must declare. */
export function handlerMaxima(
  bindings: readonly Binding[],
): Pick<Binding, "requiredRegisterCount" | "requiredCallStackDepth"> {
  let requiredRegisterCount = 0;
  let requiredCallStackDepth = 0;
  for (const handler of bindings.filter(isHandler)) {
    requiredRegisterCount = Math.max(requiredRegisterCount, handler.requiredRegisterCount);
    requiredCallStackDepth = Math.max(requiredCallStackDepth, handler.requiredCallStackDepth);
  }
  return { requiredRegisterCount, requiredCallStackDepth };
}
