import { BadAddress, link } from "../lib/address.js";
import { MOST_IN_HAND } from "../lib/cards.js";
import { isCounter } from "../lib/counter.js";
import { enteredIn } from "../lib/entered.js";
import { chosenRules, setting } from "../lib/store.js";
import { following } from "./advise-game.js";
import { joining } from "./advise-join.js";
import { setup } from "./advise-setup.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Entered} from "../lib/entered.js" */
/** @import {GameRules, Showing} from "../lib/store.js" */

/**
 * @typedef {object} Start a game elsewhere, from seat 0, before the moves that are entered
 * @property {string} hand as dealt, or at a `table` as it is then
 * @property {number | null} landlord without one, the moves start with the bidding
 * @property {string} after the cards that seat 1 is known to hold: at a `table` any, and else its hand if it is shown
 * @property {string} before the same for seat 2
 * @property {string | null} kitty
 * @property {number} first_bidder
 * @property {boolean} table whether the game is joined in its course, at the person's turn, with the fields below
 * @property {string} counter as lib/counter.js has it
 * @property {number[]} sizes of the hands of seats 1 and 2; 0 until it is given
 * @property {string} last the play to beat
 * @property {number} last_by
 * @typedef {Start & GameRules & Showing & Entered & {bids: string[]}} Seat the `bids` were put aside when the landlord
 *   was named
 * @typedef {(changes: Partial<Seat>, edit?: string) => string} LinkTo `edit` is the field that is being filled
 */

/** @param {Address} address @returns {GameRules} */
function rulesOf(address) {
  const isOn = (/** @type {string} */ name) => address.text(name) === "1";
  const switches = { super_double: isOn("super_double"), shuffle: !isOn("unshuffled") };
  if (address.text("rules")) {
    const game = { bidding: address.text("bidding") || "once", doubling: isOn("doubling"), ...switches };
    return { rules: address.text("rules"), ban: address.list("ban"), ...game };
  }
  // Version 1 of a link that has a hand and no rules means those of the browser, and else `house`.
  return address.text("hand") ? { ...chosenRules(), rules: setting("rules", "house"), ...switches } : chosenRules();
}

/** @param {Address} address @param {string} name @param {number} most */
function numbersIn(address, name, most) {
  const numbers = address.list(name).map(Number);
  if (!numbers.every((each) => Number.isInteger(each) && each <= most)) throw new BadAddress();
  return numbers;
}

/** @param {Address} address @returns {Seat} */
function seatIn(address) {
  const [after = 0, before = 0] = numbersIn(address, "sizes", MOST_IN_HAND);
  if (!isCounter(address.text("counter"))) throw new BadAddress();
  return {
    hand: address.cards("hand"),
    kitty: address.cards("kitty") || null,
    landlord: address.number("landlord", 3),
    first_bidder: address.number("first_bidder", 3) ?? 0,
    ...rulesOf(address),
    shown: numbersIn(address, "shown", 2),
    times: address.number("times", 6) ?? 2,
    after: address.cards("after"),
    before: address.cards("before"),
    table: address.text("table") === "1",
    counter: address.text("counter"),
    sizes: [after, before],
    last: address.cards("last"),
    last_by: address.number("last_by", 3) || 2,
    bids: address.list("bids"),
    ...enteredIn(address),
  };
}

/** @param {Seat} seat @param {string} [edit] */
function linkOf({ shuffle, times, sizes, last_by, ...seat }, edit) {
  const ifUsed = {
    times: seat.shown.length > 0 && times,
    sizes: sizes.some(Boolean) && sizes,
    last_by: seat.last && last_by,
  };
  return link("advise", { ...seat, unshuffled: !shuffle, ...ifUsed, edit });
}

/** @param {Address} address */
export function screen(address) {
  const seat = seatIn(address);
  /** @type {LinkTo} */
  const linkTo = (changes, edit) => linkOf({ ...seat, ...changes }, edit);
  const edit = address.text("edit");
  if (!edit && seat.hand) return following(seat, linkTo);
  return (seat.table ? joining : setup)(seat, edit, linkTo);
}
