/** Buttons, fields and bars, each large enough for a thumb and labelled for a screen reader. */

/** @import {Child, Props} from "./dom.js" */
/** @import {IconName} from "./icons.js" */

import { _ } from "../../seam/words.js";
import { h } from "./dom.js";
import { icon } from "./icons.js";

/**
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {{look?: "primary" | "danger" | "quiet" | "row", icon?: IconName, disabled?: boolean}} [how]
 */
export function button(label, onclick, how = {}) {
  const props = { type: "button", key: label, class: [how.look], disabled: how.disabled, onclick };
  return h("button.button", props, how.icon && icon(how.icon), h("span", label));
}

/**
 * A button that shows only a picture.
 * @param {IconName} name
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Props} [more]
 */
export function iconButton(name, label, onclick, more = {}) {
  const props = { type: "button", "aria-label": label, title: label, onclick, ...more };
  return h("button.round", props, icon(name));
}

/**
 * A label, with some help under it and its control beside it.
 * @param {string} label
 * @param {string} help
 * @param {Child} control
 */
export function setting(label, help, control) {
  const words = h("span.words", h("b", label), help && h("small", help));
  return h(".setting", { key: label, role: "group", "aria-label": label }, words, control);
}

/**
 * A whole number, to step through or to type.
 * @param {string} label
 * @param {{value: number, least: number, most: number}} range
 * @param {(value: number) => void} change
 */
export function stepper(label, { value, least, most }, change) {
  /** @param {number} wanted */
  const within = (wanted) => Math.max(least, Math.min(most, wanted));
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    const typed = target.valueAsNumber;
    target.valueAsNumber = Number.isFinite(typed) ? within(Math.round(typed)) : value;
    change(target.valueAsNumber);
  };
  const field = { type: "number", inputmode: "numeric", min: least, max: most, onchange };
  return h(
    ".stepper",
    iconButton("minus", _("Less"), () => change(value - 1), { disabled: value <= least }),
    h("input", { ...field, "aria-label": label, cue: [value, (input) => (input.value = value)] }),
    iconButton("plus", _("More"), () => change(value + 1), { disabled: value >= most }),
  );
}

/**
 * @param {string} label
 * @param {boolean} isOn
 * @param {(isOn: boolean) => void} change
 */
export function toggle(label, isOn, change) {
  const props = { type: "button", role: "switch", "aria-checked": isOn, "aria-label": label };
  return h("button.switch", { ...props, onclick: () => change(!isOn) });
}

/**
 * One of a few, side by side.
 * @template T
 * @param {[string, T][]} choices
 * @param {T} value
 * @param {(value: T) => void} change
 */
export function segments(choices, value, change) {
  const buttons = choices.map(([label, each]) => {
    const props = { type: "button", "aria-pressed": each === value, onclick: () => change(each) };
    return h("button", props, label);
  });
  return h(".segments", buttons);
}

/**
 * One line to type, and the button that sends it.
 * @param {Props & {"aria-label": string}} field
 * @param {Child} sender A button of the type `submit`.
 * @param {(text: string, form: HTMLFormElement) => unknown} send
 */
export function lineForm(field, sender, send) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  const onsubmit = (event) => {
    event.preventDefault();
    send(String(new FormData(event.currentTarget).get("line")), event.currentTarget);
  };
  const plain = { name: "line", type: "text", autocomplete: "off", required: true };
  return h("form.line-form", { onsubmit }, h("input.field", { ...plain, ...field }), sender);
}

/** @param {string} label */
export function submitButton(label) {
  return h("button.button.primary", { type: "submit" }, label);
}

/**
 * @param {number} share From 0 to 1.
 * @param {string} label
 */
export function progressBar(share, label) {
  const props = { role: "progressbar", "aria-label": label, vars: { share } };
  return h(".progress", { ...props, "aria-valuenow": Math.round(share * 100) });
}

/** @param {string[]} texts */
export function paragraphs(texts) {
  return texts.map((text) => h("p", text));
}

/**
 * A sentence that needs attention, with what can be done about it.
 * @param {string} sentence
 * @param {Child} [buttons]
 * @param {IconName} [picture]
 */
export function banner(sentence, buttons, picture = "warning") {
  const words = h("p", { role: "status" }, icon(picture), h("span", sentence));
  return h(".banner", { class: [picture] }, words, h(".answers", buttons));
}
