import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { card, fan, row } from "./card.js";
import { counter } from "./counter.js";
import { laid, roleBadge, turnBadge } from "./seat.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Table} from "../lib/types.js" */

/**
 * A game from one seat, which is at the bottom. The turn goes round to the right.
 * @param {Table & {hands?: string[] | null}} table with the `hands` once it is over
 * @param {Child} ownHand
 * @param {string} [kind] a class
 */
export function gameBoard(table, ownHand, kind) {
  const { seat: you, history, landlord, phase } = table;
  const names = seatNames(3, you);
  const hasBegun = history.some((made) => made.cards);
  const isMoving = (/** @type {number} */ seat) => seat === table.turn && phase !== "over";

  /** @param {number} seat */
  function latest(seat) {
    const at = history.map((made) => made.seat).lastIndexOf(seat);
    const isStale =
      at < 0 ||
      isMoving(seat) ||
      (hasBegun && (history[at].declines || !(history[at].cards || history[at].kind === "pass")));
    return h("div.spot", null, isStale ? null : laid(history[at], at));
  }
  const isShown = (/** @type {number} */ seat) => table.shown.some((each) => each.seat === seat);
  const badges = (/** @type {number} */ seat) => [
    roleBadge(seat, landlord),
    " ",
    table.super_doubled[seat]
      ? h("span.badge", { title: t("Super double") }, "×4")
      : table.doubled[seat] && h("span.badge", { title: t("Double") }, "×2"),
    isShown(seat) && [" ", h("span.badge", null, t("shown"))],
  ];
  const size = (/** @type {number} */ seat) => tn("{count} card", "{count} cards", table.hand_sizes[seat]);

  const others = [2, 1].map((offset) => {
    const seat = (you + offset) % 3;
    const pile = h(
      "span.pile",
      { role: "img", "aria-label": size(seat) },
      card("back"),
      h("b", null, table.hand_sizes[seat]),
    );
    const title = h("div.title", null, h("b", null, names[seat]), " ", h("span", null, badges(seat)));
    const left = table.hands?.[seat];
    const known = !left && (isShown(seat) || !table.has_history) && table.known[seat];
    return h(
      "div.rival",
      null,
      h("div.seat", { class: isMoving(seat) && "active" }, pile, title),
      isMoving(seat)
        ? h("div.spot", null, turnBadge())
        : left
          ? h("div.spot", null, h("div.remaining", null, t("Left in the hand"), fan(left, "small")))
          : latest(seat),
      known && h("div.remaining.known", null, t("In the hand"), fan(known, "small")),
    );
  });
  const kitty = table.kitty ? fan(table.kitty, "small") : row(["back", "back", "back"], t("face down"), "small");
  return h(
    "section.board.game",
    { class: kind, "aria-label": t("Table") },
    counter(table.unseen),
    h("div.rivals", null, others),
    h(
      "div.middle",
      { class: !table.has_history && "bare" },
      h("div.fact.kitty", null, table.has_history && [t("Kitty"), kitty]),
      latest(you),
      h("div.fact", null, table.has_history && [t("Stake"), " ", h("b", null, table.stake || "–")]),
    ),
    h(
      "div.seat.own",
      { class: isMoving(you) && "active" },
      h(
        "div.title",
        null,
        h("b", null, names[you]),
        " ",
        badges(you),
        " ",
        isMoving(you) && turnBadge(),
        " ",
        h("span.size", null, size(you)),
      ),
      ownHand,
    ),
  );
}
