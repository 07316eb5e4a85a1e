console.log(new Uint8Array([1, 256, -1, 1.9]), new Uint8ClampedArray([300, -5, 1.5]));
// expect: Uint8Array(4) [ 1, 0, 255, 1 ] Uint8ClampedArray(3) [ 255, 0, 2 ]
console.log(
  new Float32Array([0.1, NaN, "2"]),
  Int16Array.from(new Set([1, 2]), (n) => n * 40000),
);
// expect: Float32Array(3) [ 0.10000000149011612, NaN, 2 ] Int16Array(2) [ -25536, 14464 ]
console.log(
  Int8Array.of(3, -1, 20).sort(),
  Int8Array.of(3, -1, 20).toSorted((a, b) => b - a),
);
// expect: Int8Array(3) [ -1, 3, 20 ] Int8Array(3) [ 20, 3, -1 ]

// Views share their bytes.
const words = new Uint32Array(2);
const bytes = new Uint8Array(words.buffer, 4);
bytes.set([1, 2]);
bytes.subarray(2).fill(255, 1);
console.log(words[1], bytes.buffer === words.buffer, bytes.byteOffset, words.byteLength);
// expect: 4278190593 true 4 8
console.log(bytes.slice(1).buffer); // expect: ArrayBuffer { [Uint8Contents]: <02 00 ff>, byteLength: 3 }
console.log(bytes.copyWithin(1, 0, 2).join("-"), bytes[9], `${bytes.map((n) => n * 2)}`);
// expect: 1-1-2-255 undefined 2,2,4,254
console.log(
  bytes.filter((n) => n > 1),
  bytes.reduce((a, b) => a + b),
  [...bytes.entries()][3],
);
// expect: Uint8Array(2) [ 2, 255 ] 259 [ 3, 255 ]

const view = new DataView(new ArrayBuffer(12), 2);
view.setUint16(0, 0x1234);
view.setFloat64(2, Math.PI, true);
console.log(view.getUint8(0), view.getUint16(0, true), view.getFloat64(2, true), ArrayBuffer.isView(view));
// expect: 18 13330 3.141592653589793 true

class Pixels extends Uint8Array {
  get first() {
    return this[0];
  }
}
console.log(new Pixels([7, 8]).slice(1).first, Object.prototype.toString.call(new Pixels(1)));
// expect: 8 [object Uint8Array]

const errorOf = (action) => {
  try {
    action();
  } catch (error) {
    return error.name;
  }
};
console.log(
  errorOf(() => new Uint8Array(-1)),
  errorOf(() => bytes.set([1], 4)),
  errorOf(() => view.getInt32(7)),
);
// expect: RangeError RangeError RangeError
console.log(
  errorOf(() => new Uint32Array(words.buffer, 1)),
  errorOf(() => Reflect.apply(Uint8Array, null, [1])),
);
// expect: RangeError TypeError

// A small array gets its buffer late, and keeps its elements.
const late = Float32Array.of(1, 2);
const early = late.slice();
new Uint8Array(late.buffer).fill(0, 4);
console.log(late, early); // expect: Float32Array(2) [ 1, 0 ] Float32Array(2) [ 1, 2 ]
