// Reports on a list of records with chains of array methods.
const REGIONS = ["north", "south", "east", "west"];
const orders = Array.from({ length: 5000 }, (_, id) => ({
  id,
  region: REGIONS[(id * 7) % 4],
  price: 1 + ((id * 7919) % 500),
  quantity: 1 + (id % 9),
  isPaid: id % 5 !== 0,
}));

let check = 0;
for (let round = 0; round < 250; round++) {
  const rows = orders
    .filter((order) => order.isPaid && order.price > round)
    .map(({ id, region, price, quantity }) => ({ id, region, total: price * quantity }));
  const byRegion = rows.reduce((totals, { region, total }) => {
    totals[region] = (totals[region] || 0) + total;
    return totals;
  }, {});
  const best = rows.filter((row) => row.total > 3000).sort((a, b) => b.total - a.total || a.id - b.id);
  check += Object.values(byRegion).reduce((a, b) => a + b, 0) + best[round % 10].id;
  if (rows.some((row) => row.total === 4000 + round)) check++;
}
if (check !== 1152117312) throw new Error(`wrong result ${check}`);
