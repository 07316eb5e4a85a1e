/** Lists what a module declares at its top level, so that a hot reload can tell state from code, and see what was edited. */
import { sha256 } from "@noble/hashes/sha2.js";
import { bytesToHex, utf8ToBytes } from "@noble/hashes/utils.js";
import type { DeclarationKind } from "../abi.js";
import { type acorn, isFunction, namesIn, staticKey } from "./ast.js";
import type { ModuleSyntax } from "./modules.js";

/** `member` is the key of a static field of the class `name`. */
export interface Declared {
  readonly name: string;
  readonly member?: string;
  readonly kind: DeclarationKind;
  /**
   * Changes when the text of its first value does, or that of a top-level statement that fills it. A `const` also follows
   * each `const` that those name. It is empty for a function or a class.
   */
  readonly fingerprint: string;
}

/** A longer text is hashed, to as many hexadecimal digits. */
const FINGERPRINT_LENGTH = 24;

/** What may be the names of variables: words, apart from those after a single dot. */
const WORDS = /(?<![\w$]|[^.]\.)[\w$]+/g;

/** The variable that an expression such as `items.sword = 1` or `items.set(1, 2)` starts with. */
function filledBy(expression: acorn.Expression): string | undefined {
  let node: acorn.AnyNode = expression.type === "AssignmentExpression" ? expression.left : expression;
  while (node.type === "CallExpression" || node.type === "MemberExpression") {
    node = node.type === "CallExpression" ? node.callee : node.object;
  }
  return node.type === "Identifier" ? node.name : undefined;
}

/** The parts of the top-level statements that fill each variable. A function is left out, since its code is reloaded anyway. */
function fillingsIn(body: ModuleSyntax["body"]): Map<string, acorn.Node[]> {
  const fillings = new Map<string, acorn.Node[]>();
  for (const node of body) {
    const name = node.type === "ExpressionStatement" && filledBy(node.expression);
    if (!name) continue;
    const { expression } = node;
    let parts: acorn.Node[] = [expression];
    if (expression.type === "CallExpression") parts = [expression.callee, ...expression.arguments];
    if (expression.type === "AssignmentExpression") parts = [expression.left, expression.right];
    if (!fillings.has(name)) fillings.set(name, []);
    for (const part of parts) if (!isFunction(part)) fillings.get(name)!.push(part);
  }
  return fillings;
}

/** It must be called before analysis, which rewrites classes. */
export function declarationsOf({ body, source }: ModuleSyntax): Declared[] {
  const fillings = fillingsIn(body);
  const constants = new Map<string, string>();
  const textOf = (node: acorn.Node | null | undefined): string =>
    node ? source.text.slice(node.start, node.end).replace(/\r\n?/g, "\n") : "undefined";
  const shortened = (text: string): string =>
    text.length < FINGERPRINT_LENGTH ? text : bytesToHex(sha256(utf8ToBytes(text))).slice(0, FINGERPRINT_LENGTH);
  const fingerprintOf = (text: string, followsConstants = false): string => {
    const words = new Set(followsConstants ? text.match(WORDS) : []);
    return shortened(text + Array.from(words, (word) => constants.get(word) ?? "").join(""));
  };
  const ofClass = (name: string, { body: { body: members } }: acorn.Class): Declared[] => [
    { name, kind: "class", fingerprint: "" },
    ...members.flatMap((field): Declared[] => {
      if (field.type !== "PropertyDefinition" || !field.static) return [];
      const member = field.key.type === "PrivateIdentifier" ? `#${field.key.name}` : staticKey(field);
      return member === undefined
        ? []
        : [{ name, member, kind: "static", fingerprint: fingerprintOf(textOf(field.value)) }];
    }),
  ];
  return body.flatMap((node): Declared[] => {
    if (node.type === "FunctionDeclaration") return [{ name: node.id.name, kind: "function", fingerprint: "" }];
    if (node.type === "ClassDeclaration") return ofClass(node.id.name, node);
    if (node.type !== "VariableDeclaration") return [];
    const kind = node.kind === "let" || node.kind === "var" ? node.kind : "const";
    return node.declarations.flatMap(({ id, init }): Declared[] => {
      const isCode = kind === "const" && id.type === "Identifier" && init;
      if (isCode && init.type === "ClassExpression") return ofClass(id.name, init);
      if (isCode && isFunction(init)) return [{ name: id.name, kind: "function", fingerprint: "" }];
      const first = fingerprintOf(textOf(init), kind === "const");
      return namesIn(id).map(({ name }) => {
        const filled = fillings.get(name)?.map(textOf).join();
        // A `var` may be declared any number of times.
        fillings.delete(name);
        const fingerprint = filled ? shortened(first + fingerprintOf(filled, kind === "const")) : first;
        if (kind === "const") constants.set(name, fingerprint);
        return { name, kind, fingerprint };
      });
    });
  });
}
