/** The first screen: it asks for a name while the runtime loads, or says why it cannot load. */

/** @import {Page} from "./page.js" */

import { _ } from "../../seam/words.js";
import { button, lineForm, progressBar, submitButton } from "../kit/controls.js";
import { h } from "../kit/dom.js";
import { logo } from "../table/panels.js";
import { languages, nameField } from "./settings.js";

/** @param {Page} page */
export function welcomeScreen(page) {
  const { phase, loading, name, seeking, notice } = page.state;
  const isAsking = !name && !page.isBusy;
  const doing = phase === "ready" && seeking ? _("Looking for the table") : _("Setting the table");
  const form = lineForm(nameField(""), submitButton(_("Play")), (name) =>
    page.go({ do: "name", name }),
  );
  return frame([
    notice && h("p.bad", { role: "alert" }, notice),
    !name && h(".ask", { hidden: !isAsking }, h("h2", _("What is your name?")), form),
    !isAsking && h("h2.waiting", doing),
    phase === "loading" && progressBar(loading, doing),
    phase === "ready" && name && button(_("Cancel"), () => page.act({ do: "exit" })),
    isAsking && languages(),
  ]);
}

/** @param {Page} page */
export function brokenScreen(page) {
  return frame([
    h("p.problem", { role: "alert" }, page.state.problem),
    button(_("Reload"), () => location.reload(), { look: "primary" }),
  ]);
}

/** @param {import("../kit/dom.js").Child} content */
function frame(content) {
  const motto = h("p", _("Tabletop games on your own network."));
  return h("main.welcome.felt", h(".brand", logo(), motto), h(".slip.paper", content));
}
