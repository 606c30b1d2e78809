import { link } from "../lib/address.js";
import { stored } from "../lib/store.js";
import { analysis } from "./solve-analysis.js";
import { setup } from "./solve-setup.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Position} from "../lib/types.js" */

/**
 * @typedef {object} Level
 * @property {Position} start
 * @property {string[]} moves
 * @property {number} seat the person's
 * @property {boolean} bestScore
 * @property {number | null} edit the seat whose hand is being set up, or 3 for the play to beat
 * @typedef {(changes: Partial<Level>) => string} LinkTo the address of the level with these changes
 */

/** @param {Address} address */
export function screen(address) {
  const given = address.position();
  const { rules, ban } = stored.rules;
  const start = given ?? { hands: ["", ""], landlord: 0, turn: 0, last: null, last_by: null, rules, ban };
  /** @type {Level} */
  const level = {
    start,
    moves: address.list("moves"),
    seat: address.number("seat", start.hands.length) ?? 0,
    bestScore: address.text("score") === "1",
    edit: address.number("edit", 4) ?? (start.hands.includes("") ? start.hands.indexOf("") : null),
  };
  /** @type {LinkTo} */
  const linkTo = (changes) => {
    const { start, moves, seat, bestScore, edit } = { ...level, ...changes };
    return link("solve", { ...start, seat: seat || null, score: bestScore, moves, edit });
  };
  return level.edit === null ? analysis(level, linkTo) : setup(level, linkTo);
}
