/** The player's page: it starts this browser's peer, and shows the screen that its state asks for. */

/** @import {PlayerState} from "./types.js" */

import { play } from "../seam/seam.js";
import { _, onLanguage, useLanguage } from "../seam/words.js";
import { progressBar } from "./kit/controls.js";
import { batched, h, render } from "./kit/dom.js";
import { Alerts } from "./player/alerts.js";
import { PHONE } from "./player/layout.js";
import { lobbyScreen } from "./player/lobby.js";
import { Page } from "./player/page.js";

import { ReplayScreen } from "./player/replay.js";
import { Seat } from "./player/seat.js";
import { brokenScreen, welcomeScreen } from "./player/welcome.js";
import { isTimed, noteArrival } from "./table/time.js";

const TICK_MS = 500;

await useLanguage();

const redraw = batched(draw);
const page = new Page((show) => play((state) => show(arrived(state))), redraw);
const alerts = new Alerts();
const replayScreen = new ReplayScreen(page);
/** @type {Seat | null} */
let seat = null;

page.start((state) => alerts.follow(state.table));
onLanguage(redraw);
PHONE.addEventListener("change", redraw);
setInterval(() => page.state.table && isTimed(page.state.table) && redraw(), TICK_MS);

/** @param {import("../seam/seam.js").PlayerState} raw */
function arrived(raw) {
  const state = /** @type {PlayerState} */ (raw);
  if (state.table) noteArrival(state.table);
  return state;
}

function draw() {
  render(document.body, [screen(), page.drawDialog(), page.drawToast(), slowWork()]);
}

function screen() {
  const { phase, name, seeking, table, replay } = page.state;
  if (phase === "broken") return brokenScreen(page);
  if (replay) return replayScreen.draw(replay);
  if (table) {
    if (seat?.room !== table.room) seat = new Seat(page, table);
    return seat.draw(table);
  }
  seat = null;
  return phase === "loading" || seeking || !name ? welcomeScreen(page) : lobbyScreen(page);
}

function slowWork() {
  const { working } = page.state;
  return working !== null && h(".working", progressBar(working, _("Getting ready")));
}
