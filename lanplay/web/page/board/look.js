/** What every part of a board needs to know to draw itself, and the frame that each item gets. */

/** @import {Child, Props} from "../kit/dom.js" */
/** @import {Art, Item} from "../types.js" */

import { h } from "../kit/dom.js";
import { afterTumble } from "../kit/motion.js";
import { seatClass } from "../kit/people.js";

/**
 * @typedef {object} Look
 * @property {string[]} seats
 * @property {Record<string, Art>} art
 * @property {string | null} [you]
 * @property {string[]} [bots]
 * @property {number} [diceBeat] It changes with each throw.
 * @property {Controls} [controls] None on a board that is only looked at.
 * @property {Columns} [columns] Given where a sheet has room for one player at a time.
 */

/**
 * @typedef {object} Controls
 * @property {(item: Item) => void} press
 * @property {(item: Item) => boolean | undefined} awaited For an item whose press is still on its
 *   way to the peer: whether it will be chosen.
 */

/**
 * @typedef {object} Columns
 * @property {number | "all" | undefined} wanted The column that the player has asked to see.
 * @property {(column: number | "all" | undefined) => void} show
 */

/**
 * @param {Item | undefined} item
 * @param {string} mark
 */
export function has(item, mark) {
  return item?.marks?.includes(mark) ?? false;
}

/**
 * An item's element: a button if it can be pressed, with its marks and colours as classes.
 * @param {string} classes As in a selector, like ".seat".
 * @param {Item} item
 * @param {Look} look
 * @param {Child} content
 * @param {Props} [more]
 */
export function framed(classes, item, look, content, more = {}) {
  const { controls } = look;
  const awaited = item.action && controls?.awaited(item);
  const isChosen = awaited ?? has(item, "chosen");
  const marks = (item.marks ?? []).filter((mark) => mark !== "chosen");
  /** @type {Props} */
  const props = {
    key: item.id,
    cue: has(item, "preview") && look.diceBeat ? [look.diceBeat, afterTumble] : undefined,
    ...more,
    class: [
      ...marks,
      isChosen && "chosen",
      item.colour && `in-${item.colour}`,
      seatClass(look.seats, item.owner),
      ...(more.class ?? []),
    ],
  };
  if (!item.action || !controls) return h(`span${classes}`, props, content);
  const pressing = {
    type: "button",
    "data-item": item.id,
    "aria-label": item.spoken,
    "aria-pressed": item.action.kind === "toggle" ? isChosen : null,
    onclick: () => controls.press(item),
  };
  return h(`button${classes}`, { ...pressing, ...props }, content);
}

/**
 * The same look, for the parts of something that is a button itself.
 * @param {Item} item
 * @param {Look} look
 * @returns {Look}
 */
export function inside(item, look) {
  return item.action ? { ...look, controls: undefined } : look;
}
