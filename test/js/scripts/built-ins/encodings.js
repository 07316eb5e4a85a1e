console.log(encodeURIComponent("a b&é😀"), encodeURI("/a b?x=1"), decodeURIComponent("%C3%A9"), unescape(escape("é€")));
// expect: a%20b%26%C3%A9%F0%9F%98%80 /a%20b?x=1 é é€
console.log(btoa("hello"), atob("aGVsbG8")); // expect: aGVsbG8= hello

const bytes = new TextEncoder().encode("é😀");
console.log(bytes, new TextDecoder().decode(bytes.subarray(0, 3)));
// expect: Uint8Array(6) [ 195, 169, 240, 159, 152, 128 ] é�
console.log(new TextEncoder().encodeInto("é😀", new Uint8Array(5))); // expect: { read: 1, written: 2 }
const decoder = new TextDecoder();
console.log(Array.from(bytes, (byte) => decoder.decode(Uint8Array.of(byte), { stream: true })));
// expect: [ '', 'é', '', '', '', '😀' ]

const errorOf = (action) => {
  try {
    action();
  } catch (error) {
    return error.name;
  }
};
const strict = new TextDecoder("utf-8", { fatal: true });
console.log(
  errorOf(() => decodeURI("%")),
  errorOf(() => btoa("€")),
  errorOf(() => strict.decode(bytes.slice(1))),
);
// expect: URIError InvalidCharacterError TypeError
