/**
 * A step of the bundler that makes each name that chunks share, and each class, a plain `const`. V8 compiles those into
 * hot code as constants. As bundled, they are module cells or properties, which it reads again on every use.
 *
 * Copying a binding is right only if it never changes and its chunk has finished loading, so both are checked.
 */

const IMPORT = /^import \{(.+)\} from ("\..*");$/gm;
const EXPORT = /^export \{(.+)\};$/m;
const REQUIRE = /^const (require_[\w$]+) = require\("\..*"\);$/gm;

/** The pairs of names in a list such as `a, b as c`. */
const pairsIn = (list) => list.split(",").map((item) => [item.trim().split(" ")[0], item.trim().split(" ").at(-1)]);

function forModule(code) {
  return code
    .replace(IMPORT, (_, list, from) => {
      const pairs = pairsIn(list);
      const copies = pairs.map(([, local]) => `const ${local} = ${local}$in;`);
      return `import { ${pairs.map(([name, local]) => `${name} as ${local}$in`)} } from ${from};\n${copies.join("\n")}`;
    })
    .replace(EXPORT, (_, list) => {
      const pairs = pairsIn(list);
      const copies = pairs.map(([local, name]) => `const ${name}$out = ${local};`);
      return `${copies.join("\n")}\nexport { ${pairs.map(([, name]) => `${name}$out as ${name}`)} };`;
    });
}

function forCommonJs(code) {
  let result = code;
  for (const [statement, chunk] of code.matchAll(REQUIRE)) {
    const member = new RegExp(`\\b${chunk.replaceAll("$", "\\$")}\\.([\\w$]+)`, "g");
    const names = new Set(Array.from(code.matchAll(member), ([, name]) => name));
    const copies = Array.from(names, (name) => `\nconst ${chunk}$${name} = ${chunk}.${name};`);
    result = result
      .replace(member, (_, name) => `${chunk}$${name}`)
      .replace(statement, () => statement + copies.join(""));
  }
  return result;
}

function checkChunk(code, { fileName, imports }, chunks) {
  const reached = new Set(imports);
  for (const name of reached) for (const next of chunks[name]?.imports ?? []) reached.add(next);
  if (reached.has(fileName)) throw new Error(`The chunk ${fileName} imports itself by way of others`);
  const exported = [
    ...pairsIn(EXPORT.exec(code)?.[1] ?? "").map(([local]) => local),
    ...(code.match(/(?<=^\tget: function\(\) \{\n\t\treturn |^exports\.[\w$]+ = )[\w$]+/gm) ?? []),
  ];
  const variable = code.match(/(?<=^let )[\w$]+/gm)?.find((name) => exported.includes(name));
  if (variable)
    throw new Error(`The chunk ${fileName} exports the variable ${variable}; export a function that reads it`);
}

export const constantBindings = {
  name: "constant-bindings",
  renderChunk(code, chunk, { format }, { chunks }) {
    checkChunk(code, chunk, chunks);
    return (format === "cjs" ? forCommonJs(code) : forModule(code)).replace(/^var (?=[\w$]+ = class\b)/gm, "const ");
  },
};
