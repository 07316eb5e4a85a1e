/** Cases from other releases, each with the sentence of the 0.4.0 specification that it contradicts. */
const GROUPS: readonly (readonly [sentence: string, ids: readonly string[]])[] = [
  [
    'Language: "An otherwise unbound reference to that sibling binding is `compile.unresolvedSymbol`." Diagnostics has no `validate.unresolvedVariable`.',
    [
      "compile.lexical-boundaries/unresolved-variable-reports-each-bare-name",
      "runtime.atomic.control-flow/if-binding-else",
      "runtime.atomic.control-flow/then-binding-does-not-escape",
      "runtime.atomic.control-flow/else-binding-does-not-escape",
      "runtime.atomic.control-flow/header-body-binding-does-not-escape",
      "runtime.atomic.control-flow/then-binding-not-in-else",
    ],
  ],
  [
    'Bytecode, of ParseLiteral: "`YRegister`, payload words, and flags are zero." So it has no strict mode.',
    ["compile.inline-assembly/parse-literal-strict-mode", "compile.syntax-errors/parse-strict-without-operand"],
  ],
  [
    'Language: "`floor`, `ceil`, `truncate`, and the three `round` forms return integers". They keep no unit.',
    [
      "runtime.atomic.control-flow/delays-preserve-rounded-quantity-units",
      "runtime.types-and-values.numeric-and-units/case-0012",
    ],
  ],
  [
    'Language: "`x[:keys]` returns a list of `:Text` keys".',
    ["case-0001", "case-0002", "case-0003"].map((id) => `runtime.atomic.custom-types/${id}`),
  ],
  [
    'Text, of `as :Text`: "Boolean true / false | `true` / `false`". So no group has the key `True`.',
    ["runtime.atomic.sort-group-distinct/case-0006"],
  ],
  [
    `Language: "handler_tag_filter ::= ('matching' | 'without') TAG_LITERAL (',' TAG_LITERAL)*".`,
    ["runtime.publish-tags/case-0008"],
  ],
  [
    'Text: components are "labeled with an ordered subset of `x:`, `y:`, `z:`". So `y` may be left out.',
    ["runtime.spatial-literals/vector-parse-invalid"],
  ],
];

export const CONTRADICTIONS = new Map(GROUPS.flatMap(([sentence, ids]) => ids.map((id) => [id, sentence] as const)));
