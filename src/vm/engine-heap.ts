/** What is known of the JavaScript heap, which no memory limit can enlarge. */
export const engineHeap = {
  /** Its limit in bytes. Of the browsers only Chromium tells, and the command asks Node. */
  limit: (): number =>
    (performance as { memory?: { jsHeapSizeLimit: number } }).memory?.jsHeapSizeLimit ?? Number.POSITIVE_INFINITY,
};
