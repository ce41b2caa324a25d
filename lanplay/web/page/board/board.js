/** Lays a board out in its three places: the table, the side and the hand. No game is named. */

/** @import {Board, Item, Zone} from "../types.js" */
/** @import {Look} from "./look.js" */

import { h } from "../kit/dom.js";
import { drawZone } from "./zones.js";

const MOST_CAPTIONS = 4;
/** The kinds of zone that leave room for another beside them. */
const NARROW = ["dice", "cards", "text"];

/**
 * @param {Board} board
 * @param {Look} look
 */
export function drawBoard(board, look) {
  const zones = withCaptions((board.zones ?? []).filter((zone) => zone.items?.length));
  const diceBeat = zones.find((zone) => zone.kind === "dice")?.beat;
  /** @param {Zone["place"]} place */
  const at = (place) =>
    drawZones(
      zones.filter((zone) => (zone.place ?? "table") === place),
      { ...look, diceBeat },
    );
  return { table: at("table"), side: at("side"), hand: at("hand") };
}

/**
 * The zones that show how a game ended.
 * @param {Board} board
 * @param {Look} look
 */
export function drawFinale({ zones = [], finale = [] }, look) {
  const wanted = zones.filter((zone) => finale.includes(zone.id) && zone.items?.length);
  return drawZones(wanted, look);
}

/**
 * One band for each zone, with those that belong beside it.
 * @param {Zone[]} zones
 * @param {Look} look
 */
function drawZones(zones, look) {
  /** @type {Zone[][]} */
  const bands = [];
  for (const zone of zones) {
    const before = bands.at(-1)?.[0];
    const fits = before && [before, zone].every(({ kind }) => NARROW.includes(kind));
    if (!zone.beside || !fits) bands.push([]);
    bands.at(-1)?.push(zone);
  }
  return bands.map((band) => {
    const props = { key: band[0].id, class: [`of-${band[0].kind}`, band[1] && "several"] };
    const drawn = band.map((zone) => drawZone(zone, look));
    return h(".band", props, drawn);
  });
}

/**
 * Buttons that only repeat the cards of a small hand are left out. The cards take their words.
 * @param {Zone[]} zones
 * @returns {Zone[]}
 */
function withCaptions(zones) {
  const hand = zones.find((zone) => zone.kind === "cards" && zone.place === "hand");
  const cards = hand?.items ?? [];
  const twins = zones.find(
    ({ kind, items = [] }) => kind === "buttons" && items.every((item) => twinOf(item, cards)),
  );
  if (!twins || cards.length > MOST_CAPTIONS) return zones;
  const items = cards.map((card) => ({ ...card, parts: twinOf(card, twins.items ?? [])?.parts }));
  const others = zones.filter((zone) => zone !== twins);
  return others.map((zone) => (zone === hand ? { ...zone, items } : zone));
}

/**
 * @param {Item} item
 * @param {Item[]} others
 */
function twinOf({ action }, others) {
  return action && others.find((other) => JSON.stringify(other.action) === JSON.stringify(action));
}
