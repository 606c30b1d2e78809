import { h } from "../lib/dom.js";
import { runningScore } from "../lib/games.js";
import { signed, t, tn } from "../lib/i18n.js";
import { figures } from "./figures.js";
import { panel } from "./layout.js";

/** @import {Stake} from "../lib/types.js" */

export function runningScoreFigures() {
  const { games, wins, points } = runningScore();
  return figures([
    [t("Points"), signed(points)],
    [t("Games"), games],
    [t("Wins"), wins],
  ]);
}

/** What went into the stake, in a line. @param {Stake} stake */
export function multiplier({ bid, bombs, spring, shown, doubled, super_doubled }) {
  const supers = super_doubled.filter(Boolean).length;
  const doubles = doubled.filter(Boolean).length - supers;
  const parts = [
    t("Bid {points}", { points: bid }),
    shown.length > 0 && t("a shown hand"),
    bombs > 0 && tn("{count} bomb", "{count} bombs", bombs),
    spring && t("a spring"),
    doubles > 0 && tn("{count} double", "{count} doubles", doubles),
    supers > 0 && tn("{count} super double", "{count} super doubles", supers),
  ];
  return parts.filter(Boolean).map((part, at) => [at > 0 && " · ", h("span.part", null, part)]);
}

/** The scores, and the steps from the bid to what each peasant settles. @param {Stake} stake @param {number[]} scores @param {string[]} names */
export function scoresPanel(stake, scores, names) {
  const named = figures(names.map((name, seat) => [name, signed(scores[seat])]));
  return panel(t("Scores"), named, stake.landlord !== null && reckoning(stake, stake.landlord, scores, names));
}

/** @param {Stake} stake @param {number} landlord @param {number[]} scores @param {string[]} names */
function reckoning({ bid, bombs, spring, stake, shown, doubled, super_doubled }, landlord, scores, names) {
  /** @type {[string, number][]} */
  const factors = [
    [t("a shown hand"), Math.max(1, ...shown.map((each) => each.multiplier))],
    [tn("{count} bomb", "{count} bombs", bombs), 2 ** bombs],
    [t("a spring"), spring ? 2 : 1],
  ];
  const settled = [0, 1, 2].flatMap((seat) => {
    if (seat === landlord) return [];
    const doublers = [landlord, seat].filter((each) => doubled[each]);
    const named = (/** @type {boolean} */ isSuper) =>
      doublers.flatMap((each) => (super_doubled[each] === isSuper ? [names[each]] : [])).join(", ");
    const points = Math.abs(scores[seat]);
    const who = [
      `${names[landlord]} – ${names[seat]}`,
      named(false) && h("small", null, t("doubled: {names}", { names: named(false) })),
      named(true) && h("small", null, t("super doubled: {names}", { names: named(true) })),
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
