/** The player's name, language and preferences. This browser remembers them. */

/** @import {LiveDialog, Page} from "./page.js" */

import { _, language, recall, remember, useLanguage } from "../../seam/words.js";
import { lineForm, segments, setting, submitButton, toggle } from "../kit/controls.js";

const NAME_CHARS = 20;

/** @type {[string, string][]} */
const LANGUAGES = [
  ["English", "en"],
  ["Français", "fr"],
  ["Nederlands", "nl"],
];

export function languages() {
  return segments(LANGUAGES, language, useLanguage);
}

/** @param {string} name */
export function nameField(name) {
  const label = _("Your name");
  const hints = { autocomplete: "nickname", enterkeyhint: "go", spellcheck: "false" };
  return { "aria-label": label, placeholder: label, value: name, maxlength: NAME_CHARS, ...hints };
}

/**
 * The name and the language change only between tables, since a table keeps what it has worded.
 * @param {Page} page
 * @returns {LiveDialog}
 */
export function settings(page) {
  /** @type {(key: string, label: string, help?: string) => import("../kit/dom.js").Tag} */
  const preference = (key, label, help = "") => {
    const change = (/** @type {boolean} */ isOn) => {
      remember(key, isOn ? "on" : "off");
      page.redraw();
    };
    return setting(label, help, toggle(label, recall(key) !== "off", change));
  };
  /** @param {string} name */
  const rename = (name) => page.go({ do: "name", name });
  return () => ({
    title: _("Settings"),
    body: [
      !page.state.table && lineForm(nameField(page.state.name), submitButton(_("Done")), rename),
      !page.state.table && languages(),
      "vibrate" in navigator && preference("buzz", _("Buzz on your move")),
      preference("tips", _("Tips"), _("Tips during your first game of each kind.")),
    ],
  });
}
