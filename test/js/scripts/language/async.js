const order = [];
async function step(name) {
  order.push(`${name} starts`);
  await null;
  order.push(`${name} goes on`);
  return name;
}

const both = Promise.all([step("a"), step("b")]);
queueMicrotask(() => order.push("job"));
order.push("caller");
console.log(await both); // expect: [ 'a', 'b' ]
console.log(order.join()); // expect: a starts,b starts,caller,a goes on,b goes on,job

async function fails() {
  throw new TypeError("no");
}
try {
  await fails();
} catch (error) {
  console.log(error.message); // expect: no
}

async function* ticks() {
  yield 1;
  yield Promise.resolve(2);
}
for await (const tick of ticks()) console.log(tick);
// expect: 1
// expect: 2

console.log(Object.prototype.toString.call(step)); // expect: [object AsyncFunction]
