// A store whose reducer copies its state with spread, and a cache that forgets its oldest entries.
function reduce(state, { type, item, count = 1 }) {
  switch (type) {
    case "add":
      return { ...state, items: { ...state.items, [item]: (state.items[item] ?? 0) + count } };
    case "sell":
      return { ...state, gold: state.gold + (state.items[item] ?? 0), items: { ...state.items, [item]: 0 } };
    default:
      return { ...state, history: [...state.history.slice(-4), item] };
  }
}

const cache = new Map();
function price(id) {
  if (cache.has(id)) return cache.get(id);
  if (cache.size >= 64) cache.delete(cache.keys().next().value);
  cache.set(id, (id * id) % 13);
  return 0;
}

const ITEMS = ["sword", "shield", "potion", "arrow", "rope", "torch"];
const TYPES = ["add", "add", "look", "add", "sell"];
let state = { gold: 0, items: {}, history: [] };
for (let i = 0; i < 600000; i++) {
  state = reduce(state, { type: TYPES[i % 5], item: ITEMS[i % 6], count: 1 + price((i * i) % 151) });
}
const check = state.gold + state.history.join("").length;
if (check !== 1573343) throw new Error(`wrong result ${check}`);
