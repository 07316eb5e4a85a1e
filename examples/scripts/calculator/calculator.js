import { InputError, tokensOf } from "./tokens.js";

/** An operator takes as its right side all that follows with a rank above `rightRank`. */
const OPERATORS = new Map([
  ["+", { rank: 1, rightRank: 1, apply: (a, b) => a + b }],
  ["-", { rank: 1, rightRank: 1, apply: (a, b) => a - b }],
  ["*", { rank: 2, rightRank: 2, apply: (a, b) => a * b }],
  ["/", { rank: 2, rightRank: 2, apply: (a, b) => a / b }],
  ["^", { rank: 3, rightRank: 2, apply: (a, b) => a ** b }],
]);

export class Calculator {
  #variables = new Map([["pi", Math.PI]]);
  /** What is left of the line. */
  #tokens = [];

  /** The value of an expression, or of an assignment such as `x = 1 + 2`. */
  evaluate(line) {
    this.#tokens = [...tokensOf(line)];
    const [first, second] = this.#tokens;
    const assigns = first.kind === "name" && second.kind === "=";
    if (assigns) this.#tokens.splice(0, 2);
    const value = this.#expression(0);
    this.#expect("end", "an operator");
    if (assigns) this.#variables.set(first.text, value);
    return value;
  }

  #expression(above) {
    let value = this.#operand();
    for (;;) {
      const operator = OPERATORS.get(this.#tokens[0].kind);
      if (!operator || operator.rank <= above) return value;
      this.#tokens.shift();
      value = operator.apply(value, this.#expression(operator.rightRank));
    }
  }

  #operand() {
    const { kind, text, offset } = this.#tokens.shift();
    switch (kind) {
      case "number":
        return Number(text);
      case "name":
        if (!this.#variables.has(text)) throw new InputError(`${text} has no value`, offset);
        return this.#variables.get(text);
      case "-":
        return -this.#expression(OPERATORS.get("*").rank);
      case "(": {
        const value = this.#expression(0);
        this.#expect(")", "a closing bracket");
        return value;
      }
      default:
        throw new InputError(`expected a number, but found ${text}`, offset);
    }
  }

  #expect(kind, description) {
    const token = this.#tokens.shift();
    if (token.kind !== kind) throw new InputError(`expected ${description}, but found ${token.text}`, token.offset);
  }
}
