/// <reference types="vite/client" />
import { examplesOf, PROSE } from "../language.js";

/** Those that need input come with some, so that each does its job at the first press of Run. */
export const examples = examplesOf(
  import.meta.glob<string>("../../../../examples/*.casm", { query: "?raw", import: "default", eager: true }),
  {
    "format-json.casm": {
      args: "/dev/stdin",
      stdin: '{"name":"wick","runs":["Node","browsers"],"limits":{"time":null,"fuel":1e6},"fast":true}\n',
    },
    "word-frequencies.casm": { stdin: PROSE },
  },
);

export const newSource = `.plugin "std" "1.0.0"

function main():
    .reg print, text
    load_mod print, "std"
    load_func print, print, "print"
    str_new text, "Hello!"
    call void, print, text
    ret
`;
