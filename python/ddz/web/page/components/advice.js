import { RANKS } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { percent, signed, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { byRank } from "./counter.js";
import { ideaOf } from "./ideas.js";
import { written } from "./move.js";

/** @import {AdvisedMove, HiddenHand, Move} from "../lib/types.js" */

const MOST_SHOWN = 5;

/**
 * @param {AdvisedMove[]} advised best first @param {Move[]} legal @param {(move: string) => unknown} make
 * @param {boolean} hasPoints whether the stake is known
 */
export function advisedMoves(advised, legal, make, hasPoints) {
  const rows = advised
    .slice(0, MOST_SHOWN)
    .map(({ move, chance, points, is_sure, is_sure_if_partner_passes, ideas }) =>
      h(
        "button.advised",
        { type: "button", key: move, vars: { chance }, onclick: redrawing(() => make(move)) },
        h(
          "span",
          null,
          written(legal.find((each) => each.move === move) ?? { move }),
          !is_sure && is_sure_if_partner_passes && h("small", null, t("sure if your partner passes")),
        ),
        " ",
        h("b", null, is_sure ? t("sure") : percent(chance)),
        " ",
        h("small", null, hasPoints && signed(points)),
        ideaOf(ideas),
      ),
    );
  const legend = hasPoints
    ? t("The bot's chance that your side wins, and the points that it expects.")
    : t("The bot's chance that your side wins.");
  return [rows, h("p.muted", null, legend)];
}

/** @param {HiddenHand[]} others */
export function hiddenHands(others) {
  const tables = others.map(({ seat, chances, bomb }) => {
    const caption = `${seatNames(3, 0)[seat]} · ${t("a bomb: {chance}", { chance: bomb ? percent(bomb) : "–" })}`;
    return byRank(caption, (rank) => {
      const chance = chances[RANKS.indexOf(rank)];
      return h("td.chance", { vars: { chance } }, chance ? Math.min(Math.round(100 * chance), 99) : "–");
    });
  });
  return [tables, h("p.muted", null, t("The chance, in per cent, of holding each rank."))];
}
