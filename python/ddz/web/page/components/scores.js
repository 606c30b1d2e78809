import { h } from "../lib/dom.js";
import { runningScore } from "../lib/games.js";
import { signed, t, tn } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { figures } from "./figures.js";
import { panel } from "./layout.js";

/** @import {Table} from "../lib/types.js" */

export function runningScoreFigures() {
  const { games, wins, points } = runningScore();
  return figures([
    [t("Points"), signed(points)],
    [t("Games"), games],
    [t("Wins"), wins],
  ]);
}

/** What went into the stake, in a line. @param {Table} table */
export function multiplier({ bid, bombs, spring, doubled }) {
  const doubles = doubled.filter(Boolean).length;
  const parts = [
    t("Bid {points}", { points: bid }),
    bombs > 0 && tn("{count} bomb", "{count} bombs", bombs),
    spring && t("a spring"),
    doubles > 0 && tn("{count} double", "{count} doubles", doubles),
  ];
  return parts.filter(Boolean).join(" · ");
}

/** The scores, and the steps from the bid to what each peasant settles. @param {Table} table @param {number[]} scores */
export function scoresPanel(table, scores) {
  const names = seatNames(3, table.seat);
  const named = figures(names.map((name, seat) => [name, signed(scores[seat])]));
  return panel(t("Scores"), named, table.landlord !== null && reckoning(table, table.landlord, scores, names));
}

/** @param {Table} table @param {number} landlord @param {number[]} scores @param {string[]} names */
function reckoning({ bid, bombs, spring, stake, doubled }, landlord, scores, names) {
  /** @type {[string, number][]} */
  const factors = [
    [tn("{count} bomb", "{count} bombs", bombs), 2 ** bombs],
    [t("a spring"), spring ? 2 : 1],
  ];
  factors.push([t("a shown hand"), factors.reduce((rest, [, factor]) => rest / factor, stake / bid)]);
  const settled = [0, 1, 2].flatMap((seat) => {
    if (seat === landlord) return [];
    const doublers = [landlord, seat].filter((each) => doubled[each]).map((each) => names[each]);
    const points = Math.abs(scores[seat]);
    const who = [
      `${names[landlord]} – ${names[seat]}`,
      doublers.length > 0 && h("small", null, t("doubled: {names}", { names: doublers.join(", ") })),
    ];
    return [[who, points === stake ? points : `${stake} × ${points / stake} = ${points}`]];
  });
  const rows = [
    [t("The bid"), bid],
    ...factors.filter(([, factor]) => factor > 1).map(([name, factor]) => [name, `× ${factor}`]),
    [h("b", null, t("Stake")), h("b", null, stake)],
    ...settled,
  ];
  const cells = rows.map(([name, value]) => h("tr", null, h("th", { scope: "row" }, name), h("td", null, value)));
  return h("table.reckoning", null, h("tbody", null, cells));
}
