import { highFirst, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { rankName } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { fan } from "./card.js";
import { cardButtons } from "./hand.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * A place on the board that the deck fills. In the active one, a tap puts a card back.
 * @param {{name: string, badges?: Child, cards: string, isActive: boolean, isOptional?: boolean,
 *   activate: () => void, change: (cards: string) => void}} options
 */
export function slot({ name, badges, cards, isActive, isOptional, activate, change }) {
  const ranks = highFirst(cards);
  const size = ranks.length || !isOptional ? tn("{count} card", "{count} cards", ranks.length) : t("none");
  const title = h("span.title", null, h("b", null, name), " ", badges, " ", h("span.size", null, size));
  const propsOf = (/** @type {number} */ at) => ({
    "aria-label": t("Put back {card}", { card: rankName(ranks[at]) }),
    onclick: redrawing(() => change(without(cards, `+${ranks[at]}`))),
  });
  const folded =
    !isActive && (cards ? fan(cards) : !isOptional && h("span.empty", null, t("Tap here to fill this hand")));
  const opened = cards
    ? cardButtons(ranks, name, propsOf)
    : h("span.empty", null, t("Tap the cards in the deck below"));
  return place({ name, isActive, activate }, [title, folded], isActive && opened);
}

/**
 * A tap on its `face` makes it the active one.
 * @param {{name: string, isActive: boolean, activate: () => void}} options @param {Child} face @param {Child} below
 */
export const place = ({ name, isActive, activate }, face, below) =>
  h(
    "div.slot",
    { key: name, class: isActive && "active" },
    h("button.choose", { type: "button", "aria-pressed": isActive, onclick: redrawing(activate) }, face),
    below,
  );
