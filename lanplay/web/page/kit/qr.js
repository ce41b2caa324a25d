/** A QR code. It is dark on white in every theme, because not every camera reads the reverse. */

import { h } from "./dom.js";

const QUIET_ZONE = 4;

/**
 * @param {string[]} rows Of "0" and "1".
 * @param {string} url What it says.
 */
export function qrCode(rows, url) {
  const runs = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map((run) => `M${run.index} ${y}h${run[0].length}v1H${run.index}z`),
  );
  const side = rows.length + 2 * QUIET_ZONE;
  const frame = { viewBox: `${-QUIET_ZONE} ${-QUIET_ZONE} ${side} ${side}`, role: "img" };
  return h("svg.qr", { ...frame, "aria-label": url }, h("path", { d: runs.join("") }));
}
