/** What is known of the JavaScript heap, which no memory limit can enlarge. */
export const engineHeap = {
  /** Its limit in bytes. Of the browsers only Chromium tells, and the command asks Node. */
  limit: (performance as { memory?: { jsHeapSizeLimit: number } }).memory?.jsHeapSizeLimit ?? Number.POSITIVE_INFINITY,
};

/** For the host's own data, and the least that a VM is given. */
const RESERVE = 16 * 2 ** 20;

/** The most live data that one VM may have, whatever its own limit. */
export function bearableBytes(): number {
  return Math.max(RESERVE, Math.floor(engineHeap.limit / 2 - RESERVE));
}
