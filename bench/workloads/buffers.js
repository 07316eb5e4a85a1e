const EXPECTED = 362964039368;
const WIDTH = 256;
const SIZE = 65536;
const FRAMES = 160;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function blur(image) {
  const blurred = new Uint8Array(image.length);
  for (let i = WIDTH; i < image.length - WIDTH; i++) {
    blurred[i] = Math.floor((image[i - 1] + image[i + 1] + image[i - WIDTH] + image[i + WIDTH]) / 4);
  }
  return blurred;
}

function encode(image, output) {
  let written = 0;
  for (let i = 0; i < image.length; ) {
    const value = image[i];
    let length = 0;
    do {
      i++;
      length++;
    } while (i < image.length && length < 255 && image[i] === value);
    output[written++] = length;
    output[written++] = value;
  }
  return written;
}

function adler32(bytes, count) {
  let a = 1;
  let b = 0;
  for (let i = 0; i < count; i++) {
    a = (a + bytes[i]) % 65521;
    b = (b + a) % 65521;
  }
  return b * 65536 + a;
}

function run() {
  let image = Uint8Array.from({ length: SIZE }, () => random(256));
  const output = new Uint8Array(2 * SIZE);
  let total = 0;
  for (let frame = 0; frame < FRAMES; frame++) {
    image = blur(image);
    total += adler32(output, encode(image, output));
  }
  return total;
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
