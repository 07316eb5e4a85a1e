const EXPECTED = 2344161;
const LIMIT = 25000;

// The operations are 0 load, 1 push, 2 store, 3 add, 4 mul, 5 div, 6 mod, 7 less, 8 jump, 9 jump if zero, 10 halt.
const program = [
  [0, 0, 2, 1],
  [1, 1, 0, 1, 7, 0, 9, 52],
  [0, 2, 1, 1, 3, 0, 2, 2],
  [0, 1, 1, 2, 6, 0, 9, 42],
  [0, 1, 1, 3, 4, 0, 1, 1, 3, 0, 2, 1, 8, 4],
  [0, 1, 1, 2, 5, 0, 2, 1, 8, 4],
  [0, 2, 10, 0],
].flat();

function execute(code, variables, stack) {
  let pc = 0;
  let top = -1;
  for (;;) {
    const op = code[pc++];
    const operand = code[pc++];
    if (op === 0) stack[++top] = variables[operand];
    else if (op === 1) stack[++top] = operand;
    else if (op === 2) variables[operand] = stack[top--];
    else if (op === 8) pc = operand;
    else if (op === 9) {
      if (stack[top--] === 0) pc = operand;
    } else if (op === 10) return stack[top];
    else {
      const b = stack[top--];
      const a = stack[top];
      if (op === 3) stack[top] = a + b;
      else if (op === 4) stack[top] = a * b;
      else if (op === 5) stack[top] = a / b;
      else if (op === 6) stack[top] = a % b;
      else stack[top] = a < b ? 1 : 0;
    }
  }
}

function run() {
  const variables = [0, 0, 0];
  const stack = [];
  let steps = 0;
  for (let start = 1; start <= LIMIT; start++) {
    variables[0] = start;
    steps = execute(program, variables, stack);
  }
  return steps;
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
