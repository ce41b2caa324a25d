/** A snapshot's times are on its peer's clock. This keeps that clock running between snapshots. */

/** @import {Snapshot} from "../types.js" */

/** @type {WeakMap<Snapshot, number>} */
const arrivals = new WeakMap();

/**
 * Call this when a snapshot arrives. A hidden page draws nothing, so drawing may come much later.
 * @param {Snapshot} table
 */
export function noteArrival(table) {
  if (!arrivals.has(table)) arrivals.set(table, Date.now());
}

/** @param {Snapshot} table */
export function timeAt(table) {
  return table.now_s + (Date.now() - (arrivals.get(table) ?? Date.now())) / 1000;
}

/**
 * Whether anything on the screen counts down.
 * @param {Snapshot} table
 */
export function isTimed({ waiting, players }) {
  return Boolean(waiting?.turn_ends_s) || players.some((player) => player.patience_ends_s);
}
