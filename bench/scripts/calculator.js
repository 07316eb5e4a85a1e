// Tokenizes, parses and evaluates formulas.
const isDigit = (c) => c >= "0" && c <= "9";
const isLetter = (c) => c >= "a" && c <= "z";

function tokenize(source) {
  const tokens = [];
  let i = 0;
  while (i < source.length) {
    const c = source[i];
    const start = i;
    if (c === " ") i++;
    else if (isDigit(c)) {
      while (i < source.length && isDigit(source[i])) i++;
      tokens.push({ type: "number", value: Number(source.slice(start, i)) });
    } else if (isLetter(c)) {
      while (i < source.length && isLetter(source[i])) i++;
      tokens.push({ type: "name", value: source.slice(start, i) });
    } else tokens.push({ type: source[i++], value: null });
  }
  tokens.push({ type: "end", value: null });
  return tokens;
}

function parse(tokens) {
  let at = 0;
  function primary() {
    const { type, value } = tokens[at++];
    if (type !== "(") return { kind: type, value };
    const inner = sum();
    at++;
    return inner;
  }
  function product() {
    let left = primary();
    while (tokens[at].type === "*") left = { kind: tokens[at++].type, left, right: primary() };
    return left;
  }
  function sum() {
    let left = product();
    while (tokens[at].type === "+" || tokens[at].type === "-")
      left = { kind: tokens[at++].type, left, right: product() };
    return left;
  }
  return sum();
}

function evaluate(node, scope) {
  switch (node.kind) {
    case "number":
      return node.value;
    case "name":
      return scope[node.value];
    case "+":
      return evaluate(node.left, scope) + evaluate(node.right, scope);
    case "-":
      return evaluate(node.left, scope) - evaluate(node.right, scope);
    default:
      return evaluate(node.left, scope) * evaluate(node.right, scope);
  }
}

let check = 0;
for (let i = 0; i < 40000; i++) {
  const tree = parse(tokenize(`(attack + ${i % 97}) * level - armour * (3 + ${i} - bonus) + 12 * (level + bonus)`));
  for (let level = 1; level <= 5; level++) check += evaluate(tree, { attack: 40, armour: 7, bonus: i % 5, level });
}
if (check !== -27935916470) throw new Error(`wrong result ${check}`);
