import { count, DECK, RANKS, rankOfKey } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { rankName } from "../lib/names.js";
import { onKey, redrawing, shortcut } from "../lib/redraw.js";
import { iconButton } from "./button.js";
import { card } from "./card.js";

/**
 * A key for each rank, which counts down.
 * @param {{left: string, cards: string, most: number, change: (cards: string) => void,
 *   refill?: (rank: string) => void}} options `left` are the cards still in the deck, and `cards` those taken from it,
 *   in the order of the taps. With `refill`, a key that is spent is tapped to fill it again
 */
export function deck({ left, cards, most, change, refill }) {
  const canTake = (/** @type {string} */ rank) => cards.length < most && left.includes(rank);
  const take = (/** @type {string} */ rank) => (canTake(rank) ? change(cards + rank) : refill?.(rank));
  const putBack = () => change(cards.replace("+", "").slice(0, -1));
  onKey((key) => {
    if (rankOfKey(key)) take(rankOfKey(key));
    return Boolean(rankOfKey(key));
  });
  shortcut("Backspace", putBack);
  const keys = [...RANKS].map((rank) =>
    h(
      "button.key",
      {
        type: "button",
        "data-rank": rank,
        "aria-label": t("{card}, {count} left", { card: rankName(rank), count: count(left, rank) }),
        "aria-disabled": !canTake(rank) && !refill,
        class: !canTake(rank) && "spent",
        onclick: redrawing(() => take(rank)),
      },
      card(rank),
      count(DECK, rank) > 1 && h("span.left", null, `×${count(left, rank)}`),
    ),
  );
  const erase = iconButton("erase", t("Put the last card back"), cards !== "" && putBack);
  return h("div.deck", { role: "group", "aria-label": t("Deck"), "data-repeats": true }, keys, erase);
}
