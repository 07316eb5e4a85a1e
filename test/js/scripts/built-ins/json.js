const save = { name: "Ann", level: 3, tags: ["a", null, undefined], gone: undefined, ratio: NaN };
console.log(JSON.stringify(save)); // expect: {"name":"Ann","level":3,"tags":["a",null,null],"ratio":null}
console.log(JSON.stringify({ b: 1, 2: 0, 1: [] }, null, 2));
// expect: {
// expect:   "1": [],
// expect:   "2": 0,
// expect:   "b": 1
// expect: }
console.log(JSON.stringify([{}, [[]], "x"], null, "--"));
// expect: [
// expect: --{},
// expect: --[
// expect: ----[]
// expect: --],
// expect: --"x"
// expect: ]
console.log(JSON.stringify('"\n\ud800😀')); // expect: "\"\n\ud800😀"
console.log(JSON.stringify(undefined), JSON.stringify(Math.max), JSON.stringify([Math.max, Symbol()]));
// expect: undefined undefined [null,null]

// What calls back into the script.
console.log(JSON.stringify({ at: new Date(0), own: { toJSON: (key) => `as ${key}` } }));
// expect: {"at":"1970-01-01T00:00:00.000Z","own":"as own"}
console.log(JSON.stringify(save, ["level", "name", "level"])); // expect: {"level":3,"name":"Ann"}
console.log(JSON.stringify(save, (_, value) => (typeof value === "number" ? value + 1 : value)));
// expect: {"name":"Ann","level":4,"tags":["a",null,null],"ratio":null}
console.log(
  JSON.stringify({
    get twice() {
      return 2;
    },
  }),
); // expect: {"twice":2}
console.log(JSON.stringify([new Map([[1, 2]]), new Uint8Array(2), /x/, new Error("no")]));
// expect: [{},{"0":0,"1":0},{},{}]
console.log(JSON.parse('{"a":[1,2,{"b":3}]}', (key, value) => (key === "1" ? undefined : value)));
// expect: { a: [ 1, <1 empty item>, { b: 3 } ] }

const parsed = JSON.parse('{"__proto__": {"admin": true}, "n": 1e999, "n": -1e999}');
console.log(parsed.admin, Object.keys(parsed), parsed.n); // expect: undefined [ '__proto__', 'n' ] -Infinity

const errorOf = (action) => {
  try {
    action();
  } catch (error) {
    return error.name;
  }
};
const loop = { list: [] };
loop.list.push(loop);
console.log(
  errorOf(() => JSON.stringify(loop)),
  errorOf(() => JSON.parse("{a:1}")),
  errorOf(() => JSON.parse("")),
);
// expect: TypeError SyntaxError SyntaxError

const deep = `${"[".repeat(300)}${"]".repeat(300)}`;
console.log(JSON.stringify(JSON.parse(deep)) === deep); // expect: true
