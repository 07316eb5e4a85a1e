/** What is known of the JavaScript heap, which no memory limit can enlarge. */
export const engineHeap: { limit?: number } = {};

/** For the host's own data, and the least that a VM is given. */
export const RESERVE = 16 * 2 ** 20;

/** Node and Chromium tell the heap's limit in bytes. Other browsers do not. */
function askEngine(): number {
  const inNode = globalThis.process?.getBuiltinModule?.("node:v8").getHeapStatistics().heap_size_limit;
  const inChromium = (performance as { memory?: { jsHeapSizeLimit: number } }).memory?.jsHeapSizeLimit;
  return inNode ?? inChromium ?? Number.POSITIVE_INFINITY;
}

/** The most live data that one VM may have, whatever its own limit. */
export function bearableBytes(): number {
  engineHeap.limit ??= askEngine();
  return Math.max(RESERVE, Math.floor(engineHeap.limit / 2 - RESERVE));
}
