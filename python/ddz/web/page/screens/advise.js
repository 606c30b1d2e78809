import { link } from "../lib/address.js";
import { enteredIn } from "../lib/entered.js";
import { chosenRules, setting } from "../lib/store.js";
import { following } from "./advise-game.js";
import { setup } from "./advise-setup.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Entered} from "../lib/entered.js" */
/** @import {GameRules} from "../lib/store.js" */

/**
 * @typedef {GameRules & {hand: string, kitty: string | null, landlord: number | null, first_bidder: number}} Deal
 *   a game elsewhere, from seat 0, as the engine takes it. With no landlord, the moves start with the bidding
 * @typedef {Deal & Entered & {bids: string[]}} Seat the `bids` were put aside when the landlord was named
 * @typedef {(changes: Partial<Seat>, edit?: "hand" | "kitty") => string} LinkTo
 */

/** @param {Address} address @returns {GameRules} */
function rulesOf(address) {
  if (address.text("rules")) {
    const game = { bidding: address.text("bidding") || "once", doubling: address.text("doubling") === "1" };
    return { rules: address.text("rules"), ban: address.list("ban"), ...game };
  }
  // Version 1 of a link that has a hand and no rules means those of the browser, and else `house`.
  return address.text("hand") ? { ...chosenRules(), rules: setting("rules", "house") } : chosenRules();
}

/** @param {Address} address */
export function screen(address) {
  /** @type {Seat} */
  const seat = {
    hand: address.cards("hand"),
    kitty: address.cards("kitty") || null,
    landlord: address.number("landlord", 3),
    first_bidder: address.number("first_bidder", 3) ?? 0,
    ...rulesOf(address),
    bids: address.list("bids"),
    ...enteredIn(address),
  };
  /** @type {LinkTo} */
  const linkTo = (changes, edit) => link("advise", { ...seat, ...changes, edit });
  const edit = address.text("edit");
  return edit || !seat.hand ? setup(seat, edit === "kitty" ? "kitty" : "hand", linkTo) : following(seat, linkTo);
}
