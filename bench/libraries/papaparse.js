// Writes records as CSV with Papa Parse, and reads them back.
import Papa from "papaparse";

const NOTES = ["plain", "has, a comma", 'says "hello"', "two\nlines", " padded "];
const records = Array.from({ length: 4000 }, (_, id) => ({
  id,
  name: `item ${(id * 7919) % 1000}`,
  price: ((id * 31) % 1000) / 4,
  note: NOTES[id % NOTES.length],
  sold: id % 3 === 0,
}));

let check = 0;
for (let round = 0; round < 10; round++) {
  const text = Papa.unparse(records);
  const { data, errors } = Papa.parse(text, { header: true, dynamicTyping: true });
  const isSame = data.every((row, i) => Object.keys(records[i]).every((key) => row[key] === records[i][key]));
  if (errors.length > 0 || !isSame) throw new Error("the records have changed");
  check += text.length + data.length;
}
if (check !== 1561790) throw new Error(`wrong result ${check}`);
