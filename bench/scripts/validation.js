// Checks requests, and throws and catches errors for the bad ones.
class ValidationError extends Error {
  constructor(field, problem) {
    super(`${field} ${problem}`);
    this.field = field;
  }
}

function checkRange(field, value, low, high) {
  if (typeof value !== "number") throw new TypeError(`${field} is not a number`);
  if (value < low || value > high) throw new ValidationError(field, "is out of range");
  return value;
}

let open = 0;
function handle(request) {
  open++;
  try {
    return checkRange("amount", request.amount, 0, 80) * checkRange("level", request.level, 1, 9);
  } finally {
    open--;
  }
}

let check = 0;
for (let i = 0; i < 1200000; i++) {
  try {
    check += handle({ amount: i % 37 === 0 ? "many" : i % 100, level: i % 10 });
  } catch (error) {
    check += error instanceof ValidationError ? error.field.length : error.message.length;
  }
}
if (check + open !== 176304235) throw new Error(`wrong result ${check}`);
