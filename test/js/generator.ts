/**
 * Makes random scripts over the whole language. Each ends by itself, and records what it sees in its export `log`.
 * They avoid the listed differences from Node: no result depends on a negative zero or on an error's message.
 */

const PRELUDE = `export const log = [];
let steps = 300;
function show(v, depth = 0) {
  if (typeof v === "string") return "'" + v.slice(0, 40) + "'";
  if (typeof v === "function") return "fn " + v.name + v.length;
  if (typeof v === "symbol") return v.toString();
  if (typeof v !== "object" || v === null) return "" + v;
  if (v instanceof Error) return v.name;
  if (depth > 1) return "...";
  if (v instanceof Map || v instanceof Set) return "<" + show([...v], depth) + ">";
  let text = Array.isArray(v) ? "[" + v.length + " " : "{";
  for (const key of Object.keys(v).slice(0, 8)) {
    const { value, get } = Object.getOwnPropertyDescriptor(v, key);
    text += key + ":" + (get ? "get" : show(value, depth + 1)) + ",";
  }
  return text + "}";
}
function see(v) { if (log.length < 400) log.push(show(v)); return v; }
function counter(n) {
  let i = 0;
  return { [Symbol.iterator]() { return this; }, next: () => ({ value: i, done: see(i++) >= n }), return() { see("closed"); return {}; } };
}
`;

const NUMBERS =
  "0 1 2 3 5 7 -1 -3 255 256 0.5 -2.25 2147483647 -2147483648 4294967296 1e21 1e308 NaN Infinity -Infinity".split(" ");
const STRINGS = ['""', '"a"', '"b"', '"1"', '" 12 "', '"0x1f"', '"length"', '"abc def"', '"é😀"', '"\\ud83d"', '"1e3"'];
const KEYS = ["a", "b", "c", "d", "length"];
const BINARY = "+ + + - - * % & | ^ << >> >>> < <= > >= == != === !==".split(" ");
const LOGICAL = ["&&", "||", "??"];
const ASSIGNING = "= = = += -= *= |= >>= &&= ||= ??=".split(" ");
const UNARY = ["-", "+", "!", "~", "typeof ", "void ", "!!"];

/** `%` is any expression, `@` an array, `$` a string and `&` a callback. */
const BUILT_INS = [
  ..."map filter find findIndex some every forEach flatMap findLast".split(" ").map((name) => `@.${name}(&)`),
  ..."push unshift includes indexOf at concat fill slice".split(" ").map((name) => `@.${name}(%)`),
  ..."pop shift reverse flat join sort toSorted".split(" ").map((name) => `@.${name}()`),
  ..."slice charAt charCodeAt indexOf split at startsWith substring codePointAt"
    .split(" ")
    .map((name) => `$.${name}(%)`),
  ..."Math.floor Math.abs Math.round Math.sign Number String Boolean parseInt parseFloat isNaN"
    .split(" ")
    .map((name) => `${name}(%)`),
  ..."keys values entries freeze isFrozen".split(" ").map((name) => `Object.${name}(%)`),
  ...["@.reduce(&, %)", "@.splice(%, 1, %)", "Math.max(%, %)", "$.trim().toUpperCase()", "$.padStart(5, %)"],
  ...[
    "JSON.stringify(%)",
    "new Set(@)",
    "new Map([[%, %], [%, %]])",
    "Array.from(@)",
    "new Array(3)",
    "Array.isArray(%)",
  ],
  ...["new Int8Array([+%, 300])", "new Float64Array(2)", "Object.assign({}, %)", 'new TypeError("e")', 'Symbol("s")'],
];

export function generateScript(seed) {
  return new Generator(seed).script();
}

class Generator {
  serial = 0;
  /** What the code that is being written may use. */
  context = {
    variables: [],
    labels: [],
    inLoop: false,
    inSwitch: false,
    inFunction: false,
    yields: false,
    awaits: true,
    members: [],
  };

  constructor(seed) {
    this.state = seed | 0;
  }

  below(n) {
    this.state = (this.state + 0x9e3779b9) | 0;
    let x = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    x = Math.imul(x ^ (x >>> 15), 0x735a2d97);
    return ((x ^ (x >>> 15)) >>> 0) % n;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Runs one of the functions, leaving out those that are false. */
  any(...choices) {
    return this.pick(choices.filter(Boolean))();
  }

  some(most, make, separator = ", ") {
    return Array.from({ length: this.below(most + 1) }, (_, i) => make(i)).join(separator);
  }

  within(changes, write) {
    const outer = this.context;
    this.context = { ...outer, variables: [...outer.variables], ...changes };
    const text = write();
    this.context = outer;
    return text;
  }

  declare(kind, type = "any") {
    const name = `v${this.serial++}`;
    this.context.variables.push({ name, kind, type });
    return name;
  }

  variable(type) {
    const all = this.context.variables.filter((variable) => variable.type === type);
    return all.length > 0 ? this.pick(all).name : undefined;
  }

  script() {
    const body = Array.from({ length: 4 + this.below(6) }, () =>
      this.below(2) ? this.declaration(4) : this.guarded(4),
    );
    const last = this.context.variables.map(({ name }) => `see(${name});`).join(" ");
    return `${PRELUDE}${body.join("\n")}\n${last}\n`;
  }

  guarded(depth) {
    return `try ${this.block(depth)} catch (error) { see(error); }`;
  }

  leaf() {
    const name = this.below(3) > 0 && this.variable("any");
    return (
      name ||
      this.any(
        () => `(${this.pick(NUMBERS)})`,
        () => `${this.below(4)}`,
        () => this.pick(STRINGS),
        () => this.pick(["true", "false", "null", "undefined"]),
      )
    );
  }

  array(depth) {
    const element = () =>
      this.any(
        () => this.expression(depth),
        () => this.expression(depth),
        () => this.leaf(),
        () => `...${this.iterable(depth - 1)}`,
        () => (this.below(4) ? this.leaf() : " "),
      );
    return (this.below(2) && this.variable("array")) || `[${this.some(4, element)}]`;
  }

  object(depth) {
    const key = () =>
      this.any(
        () => this.pick(KEYS),
        () => this.pick(KEYS),
        () => `${this.below(3)}`,
        () => `[${this.expression(depth - 1)}]`,
      );
    const property = () =>
      this.any(
        () => `${key()}: ${this.expression(depth)}`,
        () => `${key()}: ${this.leaf()}`,
        () => `...${this.expression(depth - 1)}`,
        !this.context.hasNoGetters && (() => `get ${key()}${this.callable(depth - 1, { parameters: "" })}`),
        () => `set ${key()}(x) { see(x); }`,
        () => `${this.pick(["valueOf", "toString"])}() { return see(${this.pick([...NUMBERS, ...STRINGS])}); }`,
      );
    const list = this.some(3, property);
    // Against the specification, Node 20 puts accessors last in a literal that starts with a spread.
    return `({ ${/^\.\.\..*[gs]et /s.test(list) ? "d: 0, " : ""}${list} })`;
  }

  iterable(depth) {
    const generator = this.variable("generator");
    if (depth <= 0) return this.pick(["[1, 2]", '"xy"', "counter(2)"]);
    return this.any(
      () => this.array(depth),
      () => `counter(${this.below(4)})`,
      () => this.pick(STRINGS),
      generator && (() => `${generator}(${this.leaf()})`),
    );
  }

  member(depth) {
    const base =
      this.variable(this.pick(["object", "array", "instance"])) ??
      (this.below(4) ? this.object(depth) : `(${this.leaf()})`);
    const own = this.context.members.length > 0 && (() => this.pick(this.context.members));
    return this.any(
      () => `${base}.${this.pick(KEYS.slice(0, 4))}`,
      () => `${base}[${this.below(3)}]`,
      () => `${base}[${this.expression(depth)}]`,
      own,
      own,
    );
  }

  target(depth) {
    const assignable = this.context.variables.filter(
      ({ kind, type }) => type === "any" && (kind !== "const" || this.below(20) === 0),
    );
    return assignable.length > 0 && this.below(3) ? this.pick(assignable).name : this.member(depth);
  }

  /** `bind` gives each target. */
  pattern(depth, bind) {
    const part = () => {
      const fallback = this.below(3) ? "" : ` = ${this.expression(depth - 1)}`;
      return (depth > 1 && this.below(5) === 0 ? this.pattern(depth - 1, bind)[0] : bind()) + fallback;
    };
    const rest = () => (this.below(3) ? "" : `, ...${bind()}`);
    if (this.below(2)) return [`[${this.pick(["", ", "])}${part()}, ${part()}${rest()}]`, () => this.iterable(depth)];
    const text = `{ a: ${part()}, [${this.leaf()}]: ${part()}${rest()} }`;
    // Against the specification, Node 20 can call a getter again for a property that a rest leaves out.
    return [text, () => this.within({ hasNoGetters: text.includes("...") }, () => this.object(depth))];
  }

  args(depth) {
    return this.some(this.below(6) ? 3 : 9, () =>
      this.below(8) ? this.expression(depth - 1) : `...${this.iterable(depth - 1)}`,
    );
  }

  call(depth) {
    const [fn, Class, instance] = ["function", "class", "instance"].map((type) => this.variable(type));
    return this.any(
      () => `(${this.arrow(depth)})(${this.args(depth)})`,
      fn && (() => `${fn}(${this.args(depth)})`),
      fn && (() => `${fn}${this.pick([".call", "?.", "?.call"])}(${this.args(depth)})`),
      fn && (() => `${fn}.bind(${this.args(depth)})(${this.leaf()})`),
      fn && (() => `${fn}\`a\${${this.leaf()}}\\n\``),
      Class && (() => `new ${Class}(${this.args(depth)})`),
      Class && (() => `${Class}.s(${this.args(depth)})`),
      Class && (() => `(${instance ?? this.leaf()} instanceof ${Class})`),
      instance && (() => `${instance}.m(${this.args(depth)})`),
    );
  }

  builtIn(depth) {
    const parts = {
      "%": () => this.expression(depth),
      "@": () => this.array(depth),
      $: () => this.pick(STRINGS),
      "&": () => this.arrow(depth),
    };
    return this.pick(BUILT_INS).replace(/[%@$&]/g, (mark) => parts[mark]());
  }

  expression(outerDepth) {
    if (outerDepth <= 0 || this.below(6) === 0) return this.leaf();
    const depth = outerDepth - 1;
    const e = () => this.expression(depth);
    const binary = () => `(${e()} ${this.pick(BINARY)} ${e()})`;
    const { yields, awaits } = this.context;
    return this.any(
      binary,
      binary,
      binary,
      () => `(${e()} / (+${e()} + 0))`,
      () => `((${e()} | 0) ** ${this.below(3)})`,
      () => `(${e()} ${this.pick(LOGICAL)} ${e()})`,
      () => `(${this.pick(UNARY)}${e()})`,
      () =>
        `(typeof ${e()} ${this.pick(["===", "!="])} "${this.pick(["number", "string", "object", "undefined", "function", "boolean"])}")`,
      () => `(${e()} ? ${e()} : ${e()})`,
      () => `(${e()}, ${e()})`,
      () => `(${this.target(depth)} ${this.pick(ASSIGNING)} ${e()})`,
      () =>
        this.any(
          () => `(${this.target(depth)}${this.pick(["++", "--"])})`,
          () => `(${this.pick(["++", "--"])}${this.target(depth)})`,
        ),
      () => {
        const [pattern, source] = this.pattern(depth, () => this.target(0));
        return `(${pattern} = ${source()})`;
      },
      () => `\`<\${${e()}}\${${e()}}\``,
      () => this.array(depth),
      () => this.object(depth),
      () => this.member(depth),
      () => `(${e()})?.${this.pick(["a", "[0]", "length", "a?.b", "b.c", "q?.()"])}`,
      () =>
        this.any(
          () => `(delete (${e()})?.a)`,
          () => `(${this.leaf()} in ${this.object(depth)})`,
        ),
      () => `see(${e()})`,
      () => this.call(depth),
      () => this.call(depth),
      () => this.builtIn(depth),
      yields &&
        (() =>
          this.any(
            () => `(yield ${e()})`,
            () => `(yield* ${this.iterable(depth)})`,
          )),
      awaits && this.below(4) === 0 && (() => `(await ${e()})`),
    );
  }

  parameters(depth) {
    const one = () =>
      this.any(
        () => this.declare("let"),
        () => this.declare("let"),
        () => {
          const fallback = this.expression(depth - 1);
          return `${this.declare("let")} = ${fallback}`;
        },
        this.below(3) === 0 &&
          (() => {
            const [pattern, source] = this.pattern(depth - 1, () => this.declare("let"));
            return `${pattern} = ${source()}`;
          }),
      );
    return [this.some(this.below(8) ? 2 : 8, one), this.below(5) ? "" : `...${this.declare("let", "array")}`]
      .filter(Boolean)
      .join(", ");
  }

  /** A parameter list and a body. Every call takes a step, so that recursion ends. */
  callable(depth, { parameters, arrow = "", yields = false, awaits = false, first = "", members } = {}) {
    const changes = { labels: [], inLoop: false, inSwitch: false, inFunction: true, yields: false, awaits: false };
    return this.within({ ...changes, members: members ?? (arrow ? this.context.members : []) }, () => {
      const list = parameters ?? this.parameters(depth);
      Object.assign(this.context, { yields, awaits });
      const count = arrow || this.below(6) ? "" : "see(arguments.length);";
      return `(${list}) ${arrow} { ${first} if (steps-- < 0) return; ${count} ${this.statements(depth - 1)} return ${this.expression(depth)}; }`;
    });
  }

  arrow(depth) {
    return this.callable(depth, { arrow: "=>" });
  }

  class(depth) {
    const parent = this.below(2) ? this.variable("class") : undefined;
    const members = ["this.a", "this.b", "this.#p", "this.#q", "this.g", ...(parent ? ["super.g"] : [])];
    const field = () => this.within({ yields: false, awaits: false, members: ["this.a"] }, () => this.expression(1));
    const first = parent ? `super(${this.pick(["", "1", "...arguments"])});` : "";
    const body = [
      `#p = ${this.pick(NUMBERS)}; ${this.pick(KEYS)} = ${field()}; static t = ${this.pick(STRINGS)};`,
      this.below(3)
        ? `constructor${this.callable(depth, { first, members, parameters: "x" }).replace(/return [^;]*; }$/, "}")}`
        : "",
      "get #q() { return see(this.#p); } set #q(x) { this.#p = x; } #r(x) { return [x, #p in this]; }",
      `get g${this.callable(depth - 1, { parameters: "", members })} set g(x) { see(x); }`,
      `m${this.callable(depth, { members, first: `see(this.#r(1)); ${parent && this.below(2) ? "if (steps > 0) super.m(2);" : ""}` })}`,
      `static s${this.callable(depth - 1, { members: ["this.t"] })}`,
    ];
    return `${parent ? `extends ${parent}` : ""} { ${body.join("\n")} }`;
  }

  declaration(depth) {
    const kind = this.pick(["let", "let", "const", "var"]);
    // The first value cannot fail, so that the rest of the script runs.
    const typed = (type, text) => `${kind} ${this.declare(kind, type)} = ${text};`;
    const attempt = (type, text, fallback) => {
      const name = this.declare("let", type);
      return `let ${name} = ${fallback}; try { ${name} = ${text}; } catch (error) { see(error); }`;
    };
    const Class = this.variable("class");
    return this.any(
      () => typed("any", this.leaf()),
      () => typed("any", this.leaf()),
      () => attempt("any", this.expression(depth - 1), "0"),
      () => typed("array", `[${this.some(3, () => this.leaf())}]`),
      () => attempt("object", this.object(depth - 1), "{}"),
      () => `function ${this.declare("const", "function")}${this.callable(depth - 1)}`,
      () => typed("function", this.arrow(depth - 1)),
      () => {
        const text = this.callable(depth - 1, { yields: true });
        return `function* ${this.declare("const", "generator")}${text}`;
      },
      depth > 2 &&
        (() => {
          const text = this.class(depth - 2);
          return `class ${this.declare("const", "class")} ${text}`;
        }),
      Class && (() => attempt("instance", `new ${Class}(${this.leaf()})`, "{}")),
    );
  }

  statements(depth) {
    return this.some(
      3,
      () => (depth > 0 && this.below(3) === 0 ? this.declaration(depth) : this.statement(depth)),
      "\n",
    );
  }

  block(depth, changes = {}) {
    return this.within(changes, () => `{ ${this.statements(depth - 1)} ${this.statement(depth - 1)} }`);
  }

  loop(depth) {
    const label = `l${this.serial++}`;
    const body = () =>
      this.block(depth, { inLoop: true, labels: [...this.context.labels, label] }).replace(
        "{",
        "{ if (steps-- < 0) break;",
      );
    const each = (head, source) => this.within({}, () => `for ${head(this.declare("const"))} ${source}) ${body()}`);
    const loop = this.any(
      () =>
        this.within({}, () => {
          const i = this.declare("let");
          return `for (let ${i} = ${this.below(2)}; ${i} < 3; ${this.pick([`${i}++`, `${i} += 1`])}) ${body()}`;
        }),
      () => {
        const i = `i${this.serial++}`;
        const see = `queueMicrotask(() => see(${i}));`;
        return `for (let ${i} = 0; ${i} < 3; ${i}++) { ${this.pick([see, `${see} ${i}++;`])} ${body()} }`;
      },
      () => `while (${this.expression(depth - 1)}) ${body()}`,
      () => `do ${body()} while (${this.expression(depth - 1)});`,
      () => each((name) => `(const ${name} of`, this.iterable(depth)),
      () => each((name) => `(const ${name} in`, this.expression(depth - 1)),
      this.context.awaits &&
        (() =>
          each(
            (name) => `await (const ${name} of`,
            this.below(2)
              ? this.iterable(depth)
              : `(async function* ${this.callable(depth - 1, { yields: true, awaits: true })})()`,
          )),
    );
    return `${label}: ${loop}`;
  }

  switch(depth) {
    const test = this.below(2) ? () => `${this.below(9)}` : () => this.leaf();
    const clause = (head) =>
      this.within({ inSwitch: true }, () => `${head}: ${this.statement(depth - 1)} ${this.pick(["break;", ""])}`);
    const clauses = Array.from({ length: this.below(8) }, () => clause(`case ${test()}`));
    clauses.splice(this.below(clauses.length + 1), 0, this.below(2) ? clause("default") : "");
    return `switch (${this.expression(1)}) { ${clauses.join("\n")} }`;
  }

  statement(depth) {
    const { inLoop, inSwitch, inFunction, labels } = this.context;
    const e = () => this.expression(Math.max(depth, 1));
    const rarely = (text) => () => `if (${e()}) ${text()};`;
    const generator = this.variable("generator");
    const simple = [
      () => `see(${e()});`,
      () => `see(${e()});`,
      () => `${this.target(1)} ${this.pick(ASSIGNING)} ${e()};`,
      (inLoop || inSwitch) && rarely(() => "break"),
      inLoop && rarely(() => `${this.pick(["continue", "continue", "break"])} ${this.pick(["", ...labels])}`),
      inFunction && rarely(() => `return ${e()}`),
      this.below(3) === 0 && rarely(() => `throw ${e()}`),
      generator &&
        (() =>
          `{ const g = ${generator}(); ${this.some(4, () => `see(g.${this.pick(["next", "next", "next", "return", "throw"])}(${this.leaf()}));`, " ")} }`),
    ];
    if (depth <= 0) return this.any(...simple);
    return this.any(
      ...simple,
      () => `if (${e()}) ${this.block(depth)} else ${this.block(depth)}`,
      () => this.loop(depth),
      () => this.loop(depth),
      () => this.switch(depth),
      () => this.guarded(depth),
      () => `try ${this.block(depth)} ${this.pick(["", "catch { see(0); }"])} finally ${this.block(depth)}`,
      () => `(async ${this.callable(depth - 1, { arrow: "=>", awaits: true })})(${this.args(1)}).then(see, see);`,
      () =>
        this.within({}, () => {
          const early = `see(v${this.serial + 1});`;
          const name = `v${++this.serial}`;
          this.serial++;
          return `{ ${this.pick([early, `const f = () => { ${early} }; if (${e()}) f();`, ""])} let ${name} = ${e()}; }`;
        }),
      () =>
        this.within({}, () => {
          const names = [];
          const [pattern, source] = this.pattern(depth, () => names[names.push(`v${this.serial++}`) - 1]);
          return `{ const ${pattern} = ${source()}; see([${names}]); }`;
        }),
    );
  }
}
