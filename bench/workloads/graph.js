const EXPECTED = 116488064;
const NODES = 5000;
const DEGREE = 5;
const SEARCHES = 130;

let seed = 42;
function random(limit) {
  seed = (seed * 16807) % 2147483647;
  return seed % limit;
}

function push(heap, entry) {
  let i = heap.length;
  heap.push(entry);
  while (i > 0) {
    const parent = Math.floor((i - 1) / 2);
    if (heap[parent].cost <= entry.cost) break;
    heap[i] = heap[parent];
    i = parent;
  }
  heap[i] = entry;
}

function pop(heap) {
  const top = heap[0];
  const last = heap.pop();
  if (heap.length === 0) return top;
  let i = 0;
  for (let child = 1; child < heap.length; child = 2 * i + 1) {
    if (child + 1 < heap.length && heap[child + 1].cost < heap[child].cost) child++;
    if (last.cost <= heap[child].cost) break;
    heap[i] = heap[child];
    i = child;
  }
  heap[i] = last;
  return top;
}

function search(start) {
  const heap = [{ cost: 0, node: start }];
  const distances = new Map([[start, 0]]);
  let sum = 0;
  while (heap.length > 0) {
    const { cost: distance, node } = pop(heap);
    if (distances.get(node) !== distance) continue;
    sum += distance;
    for (const edge of node) {
      const cost = distance + edge.cost;
      const known = distances.get(edge.node);
      if (known !== undefined && cost >= known) continue;
      distances.set(edge.node, cost);
      push(heap, { cost, node: edge.node });
    }
  }
  return sum;
}

function run() {
  const nodes = Array.from({ length: NODES }, () => []);
  for (const node of nodes) {
    for (let j = 0; j < DEGREE; j++) node.push({ cost: random(100) + 1, node: nodes[random(NODES)] });
  }
  let total = 0;
  for (let i = 0; i < SEARCHES; i++) total += search(nodes[i]);
  return total;
}

const result = run();
if (result !== EXPECTED) throw new Error(String(result));
