import { isWithin, meter, spendOnItems } from "./limits.js";
import type { Random } from "./random.js";
import { Dice, EMPTY, type List, type Value } from "./values.js";

export const NO_DICE = new Dice(EMPTY);

const MAX_FACE = 2 ** 31 - 1;
/** Up to this many rolls are sorted by insertion. */
const FEW_ROLLS = 32;
const WORK_PER_ROLL = 8;

export function isFace(value: Value): value is number {
  return Number.isInteger(value) && (value as number) > 0 && (value as number) <= MAX_FACE;
}

/** Sorts `faces` in place and keeps the array. */
function sortedDice(faces: number[]): Dice {
  if (faces.length > FEW_ROLLS) return new Dice(faces.sort((a, b) => b - a));
  for (let next = 1; next < faces.length; next++) {
    let face = faces[next]!;
    // Each place keeps the greater of two faces. Arithmetic does that without branches, which would be guessed wrong.
    for (let at = 0; at < next; at++) {
      const gap = (faces[at]! - face) | 0;
      const shortfall = gap & (gap >> 31);
      faces[at] = (faces[at]! - shortfall) | 0;
      face = (face + shortfall) | 0;
    }
    faces[next] = face;
  }
  return new Dice(faces);
}

/** Every item must be a face. */
export function diceOf(faces: List): Dice {
  spendOnItems(faces.length, WORK_PER_ROLL);
  return sortedDice(faces.slice() as number[]);
}

export function rollDice(random: Random, count: number, sides: number): Dice {
  const { maxDiceCount, maxDiceSides } = meter.limits;
  if (count <= 0 || sides <= 0) return NO_DICE;
  if (!isWithin("MaxDiceCount", maxDiceCount, count) || !isWithin("MaxDiceSides", maxDiceSides, sides)) return NO_DICE;
  spendOnItems(count, WORK_PER_ROLL);
  const faces = new Array<number>(count);
  for (let index = 0; index < count; index++) faces[index] = random.between(1, sides);
  return sortedDice(faces);
}
