import { link } from "../lib/address.js";
import { stored } from "../lib/store.js";
import { following } from "./advise-game.js";
import { setup } from "./advise-setup.js";

/** @import {Address} from "../lib/address.js" */
/** @import {GameRules} from "../lib/types.js" */

/**
 * A game elsewhere, from seat 0, as the server takes it. With no landlord, the moves start with the bidding.
 * @typedef {GameRules & {hand: string, kitty: string | null, landlord: number | null, first_bidder: number, moves: string[]}} Seat
 * @typedef {(changes: Partial<Seat>, edit?: "hand" | "kitty") => string} LinkTo
 */

/** @param {Address} address */
export function screen(address) {
  const rules = address.text("rules")
    ? {
        rules: address.text("rules"),
        ban: address.list("ban"),
        bidding: address.text("bidding") || "once",
        doubling: address.text("doubling") === "1",
      }
    : stored.rules;
  /** @type {Seat} */
  const seat = {
    hand: address.cards("hand"),
    kitty: address.cards("kitty") || null,
    landlord: address.number("landlord", 3),
    first_bidder: address.number("first_bidder", 3) ?? 0,
    ...rules,
    moves: address.list("moves"),
  };
  /** @type {LinkTo} */
  const linkTo = (changes, edit) => link("advise", { ...seat, ...changes, edit });
  const edit = address.text("edit");
  return edit || !seat.hand ? setup(seat, edit === "kitty" ? "kitty" : "hand", linkTo) : following(seat, linkTo);
}
