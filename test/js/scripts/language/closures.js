// Each turn of a loop has its own variable.
const turns = [];
for (let i = 0; i < 3; i++) turns.push(() => i);
console.log(turns.map((turn) => turn()).join()); // expect: 0,1,2

// Closures share a variable that changes.
function counter() {
  let count = 0;
  return { up: () => ++count, read: () => count };
}
const { up, read } = counter();
up();
up();
console.log(read(), counter().read()); // expect: 2 0

// A variable cannot be used before its declaration, even through a function.
function early() {
  return late;
}
try {
  early();
} catch (error) {
  console.log(error.name); // expect: ReferenceError
}
const late = "ready";
console.log(early()); // expect: ready

try {
  late = "changed";
} catch (error) {
  console.log(error.name, late); // expect: TypeError ready
}

// An arrow keeps the `this` of the place where it was made.
const owner = {
  name: "owner",
  later() {
    return () => this.name;
  },
};
console.log(owner.later().call({ name: "other" })); // expect: owner
