/**
 * Sorting, by Timsort with the choices that Node makes. A comparison function is therefore called with the same pairs in
 * the same order, and even one that contradicts itself gives Node's result.
 *
 * A run is a stretch that is in order. Short runs are lengthened by insertion, and neighbouring runs are then merged.
 * A merge gallops, searching ahead in place of taking one element at a time, while one run keeps winning.
 */

/** A run is lengthened to between half of this and this. */
const LONGEST_INSERTION = 64;
/** Galloping goes on while it takes at least this many elements at a time. */
const GALLOP_GAIN = 7;

export function requireComparison(compare) {
  if (compare !== undefined && typeof compare !== "function") {
    js.raise("TypeError", "The comparison function must be either a function or undefined");
  }
}

function compareAsText(a, b) {
  return js.compareAsText(a, b);
}

/** Sorts a list in place. `undefined` goes last, and holes after that. */
export function sortList(list, length, compare) {
  const values = [];
  let present = 0;
  for (let i = 0; i < length; i++) {
    const value = list[i];
    if (value !== undefined) values[values.length] = value;
    if (value !== undefined || i in list) present++;
  }
  if (compare !== undefined || !js.sortByText(values)) sortValues(values, compare ?? compareAsText);
  // With fewer than two elements, Node writes nothing, so even a frozen array can be sorted.
  if (length < 2) return list;
  for (let i = 0; i < present; i++) list[i] = values[i];
  for (let i = present; i < length; i++) delete list[i];
  return list;
}

function sortValues(values, compare) {
  const { length } = values;
  let shortest = length;
  let remainder = 0;
  for (; shortest >= LONGEST_INSERTION; shortest >>= 1) remainder |= shortest & 1;
  shortest += remainder;
  // Each run ends where the next starts.
  const sort = { values, compare, bounds: [0], winsToGallop: GALLOP_GAIN };
  for (let start = 0; start < length; ) {
    const sorted = endOfRun(values, compare, start);
    const end = js.max(sorted, js.min(start + shortest, length));
    insertAll(values, compare, start, sorted, end);
    sort.bounds[sort.bounds.length] = end;
    mergeRuns(sort, false);
    start = end;
  }
  mergeRuns(sort, true);
}

/** Finds the end of the run at `start`. One that strictly descends is turned round. */
function endOfRun(values, compare, start) {
  if (start + 1 === values.length) return start + 1;
  const descends = compare(values[start + 1], values[start]) < 0;
  let end = start + 2;
  while (end < values.length && compare(values[end], values[end - 1]) < 0 === descends) end++;
  for (let low = start, high = end - 1; descends && low < high; low++, high--) {
    const value = values[low];
    values[low] = values[high];
    values[high] = value;
  }
  return end;
}

/** Inserts the values from `sorted` to `end` among those from `start`, which are in order. */
function insertAll(values, compare, start, sorted, end) {
  for (let next = sorted; next < end; next++) {
    const value = values[next];
    let low = start;
    for (let high = next; low < high; ) {
      const middle = (low + high) >> 1;
      if (compare(value, values[middle]) < 0) high = middle;
      else low = middle + 1;
    }
    for (let i = next; i > low; i--) values[i] = values[i - 1];
    values[low] = value;
  }
}

/** Merges until each run is longer than the next two together, or if `isLast`, until there is only one. */
function mergeRuns(sort, isLast) {
  const { bounds } = sort;
  const size = (run) => bounds[run + 1] - bounds[run];
  const isTooShort = (run) => run >= 0 && size(run) <= size(run + 1) + size(run + 2);
  while (bounds.length > 2) {
    let run = bounds.length - 3;
    if (isLast || isTooShort(run - 1) || isTooShort(run - 2)) {
      if (run > 0 && size(run - 1) < size(run + 1)) run--;
    } else if (size(run) > size(run + 1)) return;
    mergePair(sort, bounds[run], bounds[run + 1], bounds[run + 2]);
    js.arraySplice(bounds, run + 1, 1, []);
  }
}

/**
 * Where `key` belongs among the values from `start` to `end`, searching outwards from `hint`. It goes before values that
 * equal it if `isEarlier`, and otherwise after them.
 */
function gallop(compare, key, isEarlier, values, start, end, hint) {
  const follows = (i) => (isEarlier ? compare(values[i], key) < 0 : !(compare(key, values[i]) < 0));
  const isAhead = follows(hint);
  const most = isAhead ? end - hint : hint - start + 1;
  let near = 0;
  let far = 1;
  for (; far < most && follows(isAhead ? hint + far : hint - far) === isAhead; far = far * 2 + 1) near = far;
  if (far > most) far = most;
  let low = (isAhead ? hint + near : hint - far) + 1;
  for (let high = isAhead ? hint + far : hint - near; low < high; ) {
    const middle = (low + high) >> 1;
    if (follows(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function mergePair(sort, first, middle, last) {
  const { values, compare } = sort;
  // The start of the first run and the end of the second may be in their places already.
  const start = gallop(compare, values[middle], false, values, first, middle, first);
  if (start === middle) return;
  const end = gallop(compare, values[middle - 1], true, values, middle, last, last - 1);
  if (end === middle) return;
  if (middle - start <= end - middle) mergeUp(sort, start, middle, end);
  else mergeDown(sort, start, middle, end);
}

/** Merges from the start, with a copy of the first run. The last of that run is known to go last of all. */
function mergeUp(sort, start, middle, end) {
  const { values, compare } = sort;
  const copy = js.arraySlice(values, start, middle);
  const lastCopied = copy.length - 1;
  let a = 0;
  let b = middle;
  let to = start;
  let needed = sort.winsToGallop;
  values[to++] = values[b++];
  merging: while (b < end && a < lastCopied) {
    let winsOfA = 0;
    let winsOfB = 0;
    while (winsOfA < needed && winsOfB < needed) {
      if (compare(values[b], copy[a]) < 0) {
        values[to++] = values[b++];
        if (b === end) break merging;
        winsOfA = 0;
        winsOfB++;
      } else {
        values[to++] = copy[a++];
        if (a === lastCopied) break merging;
        winsOfA++;
        winsOfB = 0;
      }
    }
    needed++;
    do {
      if (needed > 1) needed--;
      sort.winsToGallop = needed;
      winsOfA = gallop(compare, values[b], false, copy, a, copy.length, a) - a;
      for (let n = 0; n < winsOfA; n++) values[to++] = copy[a++];
      if (a >= lastCopied) break merging;
      values[to++] = values[b++];
      if (b === end) break merging;
      winsOfB = gallop(compare, copy[a], true, values, b, end, b) - b;
      for (let n = 0; n < winsOfB; n++) values[to++] = values[b++];
      if (b === end) break merging;
      values[to++] = copy[a++];
      if (a === lastCopied) break merging;
    } while (winsOfA >= GALLOP_GAIN || winsOfB >= GALLOP_GAIN);
    sort.winsToGallop = ++needed;
  }
  while (b < end) values[to++] = values[b++];
  while (a < copy.length) values[to++] = copy[a++];
}

/** Merges from the end, with a copy of the second run. The first of that run is known to go first of all. */
function mergeDown(sort, start, middle, end) {
  const { values, compare } = sort;
  const copy = js.arraySlice(values, middle, end);
  // These three are each one past the place that is used next.
  let a = middle;
  let b = copy.length;
  let to = end;
  let needed = sort.winsToGallop;
  values[--to] = values[--a];
  merging: while (a > start && b > 1) {
    let winsOfA = 0;
    let winsOfB = 0;
    while (winsOfA < needed && winsOfB < needed) {
      if (compare(copy[b - 1], values[a - 1]) < 0) {
        values[--to] = values[--a];
        if (a === start) break merging;
        winsOfA++;
        winsOfB = 0;
      } else {
        values[--to] = copy[--b];
        if (b === 1) break merging;
        winsOfA = 0;
        winsOfB++;
      }
    }
    needed++;
    do {
      if (needed > 1) needed--;
      sort.winsToGallop = needed;
      winsOfA = a - gallop(compare, copy[b - 1], false, values, start, a, a - 1);
      for (let n = 0; n < winsOfA; n++) values[--to] = values[--a];
      if (a === start) break merging;
      values[--to] = copy[--b];
      if (b === 1) break merging;
      winsOfB = b - gallop(compare, values[a - 1], true, copy, 0, b, b - 1);
      for (let n = 0; n < winsOfB; n++) values[--to] = copy[--b];
      if (b <= 1) break merging;
      values[--to] = values[--a];
      if (a === start) break merging;
    } while (winsOfA >= GALLOP_GAIN || winsOfB >= GALLOP_GAIN);
    sort.winsToGallop = ++needed;
  }
  while (a > start) values[--to] = values[--a];
  while (b > 0) values[--to] = copy[--b];
}
