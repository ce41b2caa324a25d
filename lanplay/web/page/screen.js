/** The big screen. It needs no input, and knows only what the server's spectator may see. */

/** @import {ScreenState} from "./types.js" */

import { watch } from "../seam/seam.js";
import { _, language, useLanguage } from "../seam/words.js";
import { fitToScreen } from "./big/fit.js";
import { interval } from "./big/interval.js";
import { tableView } from "./big/table.js";
import { banner } from "./kit/controls.js";
import { batched, render } from "./kit/dom.js";
import { noteArrival } from "./table/time.js";

/** With several tables, how long each is shown. */
const TURN_MS = 20_000;
const TICK_MS = 500;

/** @type {ScreenState} */
let state;
const redraw = batched(draw);

watch((raw) => {
  state = /** @type {ScreenState} */ (raw);
  state.tables.forEach(noteArrival);
  if (state.language !== language) useLanguage(state.language, false).then(redraw);
  redraw();
});
addEventListener("resize", redraw);
setInterval(() => state.tables.length && redraw(), TICK_MS);

function draw() {
  const tables = worthShowing();
  const table = tables[Math.floor(Date.now() / TURN_MS) % tables.length];
  const warning =
    !state.online && banner(_("No laptop within reach. Trying again: check your Wi-Fi."));
  render(document.body, [table ? tableView(table, tables, state) : interval(state), warning]);
  fitToScreen(`${table?.room} ${table?.stage} ${table?.progress} ${state.here.length}`);
}

/** The tables in play, and those that have ended until their rematch has a waiting room. */
function worthShowing() {
  const { tables } = state;
  const hasRoom = tables.some((table) => table.stage === "room");
  return tables.filter(
    ({ stage, rematch }) => stage === "play" || (stage === "over" && !(rematch && hasRoom)),
  );
}
