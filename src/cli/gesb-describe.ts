export function inspectGesb(_bytes: Uint8Array, _json: boolean): string {
  throw new Error("inspecting .gesb files is not available yet");
}

export function disassembleGesb(_bytes: Uint8Array): string {
  throw new Error("listing .gesb files is not available yet");
}
