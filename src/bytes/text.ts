const decoder = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true });
const encoder = new TextEncoder();

/** Decodes strict UTF-8, keeping a leading BOM. Malformed input gives `undefined`. */
export function decodeUtf8(bytes: Uint8Array): string | undefined {
  try {
    return decoder.decode(bytes);
  } catch {
    // Browsers decode nothing from a buffer that is resizable or shared, and a copy is neither.
    const { buffer } = bytes;
    const isPlain = !(buffer as ArrayBuffer).resizable && buffer[Symbol.toStringTag] === "ArrayBuffer";
    return isPlain ? undefined : decodeUtf8(new Uint8Array(bytes));
  }
}

export function encodeUtf8(text: string): Uint8Array {
  return encoder.encode(text);
}

/** Upper-case hexadecimal, zero-padded to `digits`. */
export function hex(value: number, digits: number): string {
  return value.toString(16).toUpperCase().padStart(digits, "0");
}

/** Such as "1 register" and "2 registers". */
export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** Makes untrusted text safe for a terminal: control and direction characters, except tab and newline, become escapes. */
export function printable(text: string): string {
  return text.replace(
    // biome-ignore lint/suspicious/noControlCharactersInRegex: these are the characters to escape
    /[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g,
    (character) => `\\u{${hex(character.charCodeAt(0), 1)}}`,
  );
}
