// The options of a whole game, beside the rules of what may be played.

import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { choice, toggle } from "./choice.js";

/** @import {GameRules, Showing} from "../lib/store.js" */

const MULTIPLIERS = [2, 3, 4, 5];

/** @param {GameRules} rules @param {(changes: Partial<GameRules>) => void} change */
export function biddingForm({ bidding, doubling, super_double }, change) {
  /** @type {[string, string][]} */
  const ways = [
    ["once", t("By points")],
    ["rob", t("Call and rob")],
  ];
  return [
    choice(t("Bidding"), ways, bidding, (way) => change({ bidding: way })),
    toggle(t("Doubling"), doubling, (checked) => change({ doubling: checked, super_double: false })),
    doubling && toggle(t("Super double"), super_double, (checked) => change({ super_double: checked })),
  ];
}

/** @param {GameRules} rules @param {(changes: Partial<GameRules>) => void} change */
export const shuffleForm = ({ shuffle }, change) =>
  toggle(t("No shuffle"), !shuffle, (checked) => change({ shuffle: !checked }));

/** Of several shown hands only the largest multiplier counts, so one is asked for. @param {Showing} showing @param {(changes: Partial<Showing>) => void} change */
export function showingForm({ shown, times }, change) {
  const names = seatNames(3, 0);
  const boxes = names.map((name, seat) => {
    const checked = shown.includes(seat);
    const flip = () => change({ shown: checked ? shown.filter((each) => each !== seat) : [...shown, seat].sort() });
    return h("label", null, h("input", { type: "checkbox", checked, onchange: redrawing(flip) }), name);
  });
  const multipliers = MULTIPLIERS.map((each) => /** @type {[number, string]} */ ([each, `×${each}`]));
  const said = shown.length ? `${shown.map((seat) => names[seat]).join(", ")} · ×${times}` : t("none");
  return h(
    "details",
    { key: "shown" },
    h("summary.field", null, h("span", null, t("Shown hands")), " ", h("b", null, said)),
    h("div.checks", null, boxes),
    shown.length > 0 && choice(t("Stake"), multipliers, times, (each) => change({ times: each })),
  );
}

/** As the engine takes them. @param {Showing} showing */
export const shownHands = ({ shown, times }) => shown.map((seat) => ({ seat, multiplier: times }));
