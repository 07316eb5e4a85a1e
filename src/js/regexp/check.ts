/** Which patterns RE2 matches as JavaScript does. The two differ in a loop whose body can match nothing. */
import { canBeEmpty, contains, hasGroup, partsOf, Refusal, type Repeat, type Tree } from "./tree.js";

/** RE2 makes a copy of the body for each turn of a counted loop, and takes no greater count than this. */
export const MOST_TURNS = 1000;
const LARGEST = 100_000;

/** About how many instructions RE2 makes of a tree. */
export function sizeOf(tree: Tree): number {
  const own = partsOf(tree).reduce((sum, part) => sum + sizeOf(part), tree.type === "set" ? 1 : 2);
  return tree.type === "repeat" ? own * Math.max(1, Number.isFinite(tree.max) ? tree.max : tree.min) : own;
}

/** Whether each way to match some text is tried before any way to match none. */
function prefersText(tree: Tree): boolean {
  if (tree.type === "look" || !canBeEmpty(tree)) return true;
  if (tree.type === "repeat" && tree.isLazy && tree.min < tree.max) return false;
  if (tree.type === "choice" && tree.items.slice(0, -1).some(canBeEmpty)) return false;
  return partsOf(tree).every(prefersText);
}

/** Whether a group that can be empty may also be left out. */
function hasVagueGroup(tree: Tree): boolean {
  const isOptional = tree.type === "choice" || (tree.type === "repeat" && tree.min === 0);
  if (!isOptional) return partsOf(tree).some(hasVagueGroup);
  return contains(tree, (part) => part.type === "group" && canBeEmpty(part));
}

function checkRepeat({ body, min, max }: Repeat): void {
  if (body.type !== "set" && (Number.isFinite(max) ? max : min) > MOST_TURNS) {
    throw new Refusal(`A count of over ${MOST_TURNS} after a group`, "use + and check the length in code");
  }
  const hint = "make the repeated part match at least one character";
  if (max > min && canBeEmpty(body) && (!prefersText(body) || (max > 1 && hasGroup(body)))) {
    throw new Refusal("Repeating a group that can match nothing", hint);
  }
  if (max > 1 && (hasVagueGroup(body) || contains(body, (part) => part.type === "look" && hasGroup(part)))) {
    throw new Refusal("In a loop, an optional group that can be empty, or a group inside a lookaround,", "use (?:...)");
  }
}

/** Throws a `Refusal` unless RE2 can be made to agree with JavaScript. */
export function checkTree(tree: Tree): void {
  const visit = (part: Tree): void => {
    if (part.type === "repeat") checkRepeat(part);
    partsOf(part).forEach(visit);
  };
  visit(tree);
  if (sizeOf(tree) > LARGEST) throw new Refusal("So large a regular expression", "use smaller counts");
}
