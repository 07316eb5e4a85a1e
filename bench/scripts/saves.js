// Writes a game's state as JSON, reads it back and changes it.
let state = {
  turn: 0,
  players: Array.from({ length: 60 }, (_, id) => ({
    id,
    name: `player ${id}`,
    alive: id % 7 !== 0,
    position: { x: id * 3, y: 100 - id },
    items: Array.from({ length: 5 }, (_, slot) => ({ kind: slot % 2 ? "potion" : "arrow", count: slot + id })),
  })),
};

let check = 0;
for (let round = 0; round < 700; round++) {
  const text = JSON.stringify(state);
  state = JSON.parse(text);
  state.turn++;
  for (const player of state.players) {
    if (!player.alive) continue;
    player.position.x += 1;
    for (const item of player.items) item.count = (item.count * 3 + 1) % 1000;
  }
  check += text.length + state.players[round % 60].items[2].count;
}
if (check !== 9750831) throw new Error(`wrong result ${check}`);
