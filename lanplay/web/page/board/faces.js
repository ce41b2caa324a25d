/** What is printed on a piece: a game's own art, a die's pips, or a playing card's rank and suit. */

/** @import {Item} from "../types.js" */
/** @import {Look} from "./look.js" */

import { _, mark } from "../../seam/words.js";
import { h } from "../kit/dom.js";
import { lookUp } from "../kit/people.js";

const SQUARE = { viewBox: "0 0 100 100", "aria-hidden": true };

/** Where each pip lies, and the faces that have it. */
const PIPS = [
  { cx: 50, cy: 50, faces: [1, 3, 5] },
  { cx: 73, cy: 27, faces: [2, 3, 4, 5, 6] },
  { cx: 27, cy: 73, faces: [2, 3, 4, 5, 6] },
  { cx: 27, cy: 27, faces: [4, 5, 6] },
  { cx: 73, cy: 73, faces: [4, 5, 6] },
  { cx: 27, cy: 50, faces: [6] },
  { cx: 73, cy: 50, faces: [6] },
];

/** They are drawn, because some phones turn the characters for suits into emoji. */
const SUITS = [
  {
    written: "C♣",
    name: mark("{rank} of clubs"),
    path: "M50 6a21 21 0 0 1 17 34A21 21 0 1 1 55 69q1 17 11 25H34q10-8 11-25A21 21 0 1 1 33 40 21 21 0 0 1 50 6z",
  },
  {
    written: "S♠",
    name: mark("{rank} of spades"),
    path: "M50 4C64 26 91 38 91 60c0 20-26 25-36 9q1 17 11 25H34q10-8 11-25C35 85 9 80 9 60 9 38 36 26 50 4z",
  },
  {
    written: "D♦",
    name: mark("{rank} of diamonds"),
    path: "M50 3Q66 29 87 50 66 71 50 97 34 71 13 50 34 29 50 3z",
    isRed: true,
  },
  {
    written: "H♥",
    name: mark("{rank} of hearts"),
    path: "M50 93C36 72 7 56 7 32 7 6 42 1 50 27 58 1 93 6 93 32 93 56 64 72 50 93z",
    isRed: true,
  },
];

/**
 * The game's picture for an item's face, if it has one.
 * @param {Item} item
 * @param {Look} look
 */
export function picture(item, look) {
  const art = lookUp(look.art, item.face);
  if (!art) return null;
  if (!art.paths.length) {
    return h("span.art.glyph", { class: [`in-${art.colour}`], "aria-hidden": true }, art.glyph);
  }
  const paths = art.paths.map(([d, fill]) => h("path", { d, fill }));
  return h("svg.art", SQUARE, paths);
}

/** @param {number} face From 0, for a die that is not thrown yet, to 6. */
export function pips(face) {
  const dots = PIPS.map(({ cx, cy, faces }) =>
    h("circle", { cx, cy, r: face === 1 ? 13 : 9.5, opacity: faces.includes(face) ? 1 : 0 }),
  );
  return h("svg.pips", SQUARE, dots);
}

/**
 * A board's words, with a small die for each face that is written like `[5]`.
 * @param {string | number | undefined} text
 * @param {Look} look
 */
export function withDice(text, look) {
  if (look.seats.some((name) => name.includes("["))) return text; // a name must stay as it is
  return String(text ?? "")
    .split(/\[([1-6])\]/)
    .map((part, index) =>
      index % 2
        ? h("span.die.in-words", { role: "img", "aria-label": part }, pips(Number(part)))
        : part,
    );
}

/**
 * A face like `QS` or `T♥` as a card of the usual deck, or null for any other face.
 * @param {Item["face"]} face
 */
export function playingCard(face) {
  const [, letter, sign] = /^(10|[2-9TJQKA])([CDHS♣♦♥♠])$/.exec(String(face)) ?? [];
  const suit = SUITS.find((each) => each.written.includes(sign));
  if (!letter || !suit) return null;
  const rank = letter === "T" ? "10" : letter;
  const shape = h("path", { d: suit.path });
  return {
    name: _(suit.name, { rank }),
    colour: suit.isRed ? "red" : "",
    print: [h("b.rank", rank), h("svg.suit.small", SQUARE, shape), h("svg.suit", SQUARE, shape)],
  };
}
