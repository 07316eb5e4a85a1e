/** A set of types, as bits. `Number` is a JavaScript number, so it leaves out `API_VERSION`. */
export const enum Types {
  Null = 1,
  Bool = 2,
  Number = 4,
  Char = 8,
  Module = 16,
  Function = 32,
  Array = 64,
  Map = 128,
  String = 256,
  Error = 512,
  Buffer = 1024,
  Closure = 2048,
  Native = 4096,
  ApiVersion = 8192,
  Any = 16383,
}
