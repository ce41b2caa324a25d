/** One drawing for each shape of item: a die, a card, a pile, chips, a meter or a phrase. */

/** @import {Child} from "../kit/dom.js" */
/** @import {Item} from "../types.js" */
/** @import {Look} from "./look.js" */

import { _ } from "../../seam/words.js";
import { h } from "../kit/dom.js";
import { pop, tumble, turnOver } from "../kit/motion.js";
import { lookUp } from "../kit/people.js";
import { picture, pips, playingCard, withDice } from "./faces.js";
import { framed, has } from "./look.js";

const MOST_CHIPS = 3;

/**
 * @param {Item} item
 * @param {Look} look
 * @param {number} [beat] That of its zone.
 * @param {Child} [caption] Words to go under a die or a card, in place of its note.
 */
export function piece(item, look, beat = 0, caption = item.note) {
  const under = h("small.caption", caption);
  switch (item.shape) {
    case "die":
      return framed(".piece.of-die", item, look, [die(item, look, beat), under]);
    case "card": {
      const owner = item.owner && h("bdi.holder", item.owner);
      return framed(".piece.of-card", item, look, [card(item, look, beat), owner, under]);
    }
    case "pile":
      return pile(item, look);
    case "chips":
      return chips(item, look);
    case "meter":
      return meter(item, look);
    default:
      return phrase(item, look);
  }
}

/**
 * @param {Item} item
 * @param {Look} look
 */
export function phrase(item, look) {
  const art = picture(item, look);
  const words = item.label ?? (art ? "" : (item.face ?? item.owner));
  const note = item.note && h("small", item.note);
  const content = [art, words !== "" && h("bdi", withDice(words, look)), note];
  return framed(".phrase", item, look, content, { class: [item.owner && "named"] });
}

/**
 * @param {Item} item
 * @param {Look} look
 * @param {number} beat
 */
function die(item, look, beat) {
  const { face } = item;
  const hasPips = typeof face === "number" && face >= 0 && face <= 6;
  const print = picture(item, look) ?? (hasPips ? pips(face) : h("b", face ?? "?"));
  const name = face === 0 ? _("not thrown yet") : (item.label ?? face ?? _("hidden"));
  return h(
    "span.die",
    {
      role: "img",
      "aria-label": item.spoken ?? name,
      class: [face === undefined && "hidden", face === 0 && "blank"],
      cue: [beat, (element) => has(item, "new") && tumble(element)],
    },
    print,
  );
}

/**
 * @param {Item} item
 * @param {Look} look
 * @param {number} beat
 */
function card(item, look, beat) {
  const { face, label, count = 0 } = item;
  const art = picture(item, look);
  const usual = art ? null : playingCard(face);
  const colour = usual?.colour ?? lookUp(look.art, face)?.colour;
  const words = String(label ?? face ?? "");
  const plain = art ? [art, h("span.name", label)] : h("b.words", words);
  const front = { class: [usual && "usual"], vars: { letters: Math.max(words.length, 2) } };
  const name = usual?.name ?? (words || _("hidden"));
  return h(
    "span.card",
    {
      role: "img",
      "aria-label": item.spoken ?? (count > 1 ? `${count} × ${name}` : name),
      class: [colour && `in-${colour}`, count > 1 && "stack"],
      cue: [beat, (element) => has(item, "new") && face !== undefined && turnOver(element)],
    },
    face !== undefined && h("span.front", front, usual?.print ?? plain),
    h("span.back", face === undefined && label && h("span.name", label)),
    count > 1 && h("b.count", count),
  );
}

/**
 * Equal cards that lie before a player. An empty pile keeps its place.
 * @param {Item} item
 * @param {Look} look
 */
function pile(item, look) {
  const { count = 0 } = item;
  const name = item.label ?? item.face ?? "";
  const print = picture(item, look) ?? h("span.name", name);
  const figure = count > 1 && h("b.count", count);
  return framed(".pile", item, look, [print, figure], {
    role: item.action ? null : "img",
    cue: [count, (element) => count > 0 && pop(element)],
    "aria-label": item.spoken ?? `${count} × ${name}`,
    class: [!count && "empty", count > 1 && "stack"],
  });
}

/**
 * The stack grows by a chip with each digit of the count.
 * @param {Item} item
 * @param {Look} look
 */
function chips(item, look) {
  const { count = 0 } = item;
  const height = count > 0 ? Math.min(String(count).length, MOST_CHIPS) : 0;
  const stack = Array.from({ length: height }, () => h("i"));
  const words = [item.label && h("small", item.label), h("b", { cue: [count, pop] }, count)];
  const note = item.note && h("small", item.note);
  return framed(".chips", item, look, [h("span.stacked", stack), h("span.sum", words, note)]);
}

/**
 * @param {Item} item
 * @param {Look} look
 */
function meter(item, look) {
  const { count = 0, most = 0 } = item;
  const bar = h("span.progress", { vars: { share: most ? Math.min(count / most, 1) : 0 } });
  return framed(".meter", item, look, [item.label, bar, h("b", `${count}/${most}`)]);
}
