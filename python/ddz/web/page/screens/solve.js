import { link } from "../lib/address.js";
import { enteredIn } from "../lib/entered.js";
import { setting } from "../lib/store.js";
import { later } from "./later.js";
import { setup } from "./solve-setup.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Entered} from "../lib/entered.js" */
/** @import {Position} from "../lib/types.js" */

/**
 * @typedef {object} Setup
 * @property {Position} start
 * @property {number} seat the person's
 * @property {boolean} bestScore
 * @property {number | null} edit the seat whose hand is being set up, or 3 for the play to beat
 * @property {string} third the hand that was put aside when three players became two
 * @property {string[]} thirdIs the fields that named its seat
 * @typedef {Setup & Entered} Level
 * @typedef {(changes: Partial<Level>) => string} LinkTo the address of the level with these changes
 */

const analysis = later(() => import("./solve-analysis.js"));

/** @param {Address} address */
export function screen(address) {
  const rules = { rules: setting("rules"), ban: setting("ban"), switches: {} };
  const start = address.position() ?? { hands: ["", ""], landlord: 0, turn: 0, last: null, last_by: null, ...rules };
  /** @type {Level} */
  const level = {
    start,
    ...enteredIn(address),
    seat: address.number("seat", start.hands.length) ?? 0,
    bestScore: address.text("score") === "1",
    edit: address.number("edit", 4) ?? (start.hands.includes("") ? start.hands.indexOf("") : null),
    third: address.cards("third"),
    thirdIs: address.list("third_is"),
  };
  /** @type {LinkTo} */
  const linkTo = (changes) => {
    const { start, moves, next, mend, seat, bestScore, edit, third, thirdIs } = { ...level, ...changes };
    const aside = { third, third_is: thirdIs };
    return link("solve", { ...start, seat: seat || null, score: bestScore, ...aside, moves, next, mend, edit });
  };
  return level.edit === null ? analysis()?.analysis(level, linkTo) : setup(level, linkTo);
}
