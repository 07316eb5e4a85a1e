import { StreamLanguage } from "@codemirror/language";
import { NUMBER_HERE, QUOTED_HERE } from "../../editor/tokens.js";

/** The text of `listProgram`. */
export const gesbListing = StreamLanguage.define<null>({
  name: "gesb",
  startState: () => null,
  token(stream) {
    if (stream.sol() && stream.match(/^\w+/)) return "meta";
    if (stream.sol() && stream.match(/^ +\d+/)) return "punctuation";
    if (stream.eatSpace()) return null;
    if (stream.match(/^;.*/)) return "comment";
    if (stream.match(QUOTED_HERE)) return "string";
    if (stream.match(/^@\d+/)) return "labelName";
    if (stream.match(NUMBER_HERE)) return "number";
    if (!stream.match(/^\w+/)) stream.next();
    if (/^ +\d+ +$/.test(stream.string.slice(0, stream.start))) return "keyword";
    return /^r\d+$/.test(stream.current()) ? "atom" : null;
  },
});
