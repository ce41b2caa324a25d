/** Dialogs that only tell: a game's rules, why it is fair, and what a phone has to trust. */

/** @import {About} from "../types.js" */
/** @import {LiveDialog, Page} from "./page.js" */

import { _ } from "../../seam/words.js";
import { paragraphs } from "../kit/controls.js";

/**
 * @param {About} game
 * @returns {LiveDialog}
 */
export function rules(game) {
  return () => ({ title: game.title, body: paragraphs(game.rules) });
}

/** @type {LiveDialog} */
export function trust() {
  return { title: _("What your phone trusts"), body: paragraphs(trustStory()) };
}

function trustStory() {
  return [
    _(
      "This page runs the whole game on your phone. Your keys and cards stay here, and the laptop only passes on sealed messages.",
    ),
    _(
      "But the page itself came from the laptop at {server}, over this network. A crooked laptop or network could have sent a page that shows your cards or plays for you, now or on a later visit.",
      { server: location.host },
    ),
    _(
      "So scan the code of a laptop that you trust: any laptop with Lanplay can serve the page. Who was served by whom is only each page's own word.",
    ),
  ];
}

/**
 * @param {Page} page
 * @returns {LiveDialog}
 */
export function fairness(page) {
  return () => {
    const checked = page.state.table?.fairness;
    if (!checked) return null;
    const { peers, steps, throws, shuffles, digest } = checked;
    const story = [
      ...(peers > 1 ? sharedChance(peers) : ownChance()),
      _("Checked so far: steps {steps}, throws {throws}, shuffle proofs {shuffles}.", {
        steps,
        throws,
        shuffles,
      }),
      _("The game so far has the digest {digest}.", { digest: digest.slice(0, 16) }),
    ];
    return { title: _("Why nobody can rig this"), body: paragraphs(story) };
  };
}

function ownChance() {
  return [
    _(
      "Only this computer takes part, so it makes every throw and shuffle. The record shows that the rules were followed, but cannot prove your luck to anyone else.",
    ),
  ];
}

/** @param {number} count */
function sharedChance(count) {
  return [
    _(
      "There is no host. Each of the {count} computers runs the rules itself and checks every signed move of the others.",
      { count },
    ),
    _(
      "For a throw, each computer first seals a secret number, then opens it. The dice come from all of them together: if yours is honest, nobody can steer or foresee them.",
    ),
    _(
      "Cards are locked with everybody's key. Each computer shuffles them unseen, and proves that it changed none. Only a card's holder can read it.",
    ),
    _("None of this stops players from sharing what they know, or from using a solver."),
    _("A phone also trusts the laptop that served its page."),
  ];
}
