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
  /** Changes when the text of its first value does, or for a `const`, that of a `const` that it names. It is empty for a function or a class. */
  readonly fingerprint: string;
}

/** A longer text is hashed, to as many hexadecimal digits. */
const FINGERPRINT_LENGTH = 24;

/** What may be the names of variables: words, apart from those after a single dot. */
const WORDS = /(?<![\w$]|[^.]\.)[\w$]+/g;

/** It must be called before analysis, which rewrites classes. */
export function declarationsOf({ body, source }: ModuleSyntax): Declared[] {
  const constants = new Map<string, string>();
  /** A table that is built from a constant is out of date once that constant is edited. */
  const fingerprintOf = (node: acorn.Node | null | undefined, followsConstants = false): string => {
    let text = node ? source.text.slice(node.start, node.end).replace(/\r\n?/g, "\n") : "undefined";
    if (followsConstants) for (const word of new Set(text.match(WORDS))) text += constants.get(word) ?? "";
    return text.length < FINGERPRINT_LENGTH ? text : bytesToHex(sha256(utf8ToBytes(text))).slice(0, FINGERPRINT_LENGTH);
  };
  const ofClass = (name: string, { body: { body: members } }: acorn.Class): Declared[] => [
    { name, kind: "class", fingerprint: "" },
    ...members.flatMap((field): Declared[] => {
      if (field.type !== "PropertyDefinition" || !field.static) return [];
      const member = field.key.type === "PrivateIdentifier" ? `#${field.key.name}` : staticKey(field);
      return member === undefined ? [] : [{ name, member, kind: "static", fingerprint: fingerprintOf(field.value) }];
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
      const fingerprint = fingerprintOf(init, kind === "const");
      const names = namesIn(id).map(({ name }) => name);
      if (kind === "const") for (const name of names) constants.set(name, fingerprint);
      return names.map((name) => ({ name, kind, fingerprint }));
    });
  });
}
