// A card counter that is copied from an app. Its text has a digit for each rank, low to high, or x for one that hasn't
// been touched. Such a rank is full: it has all the cards that aren't seen elsewhere, whenever those are entered.

import { count, DECK, RANKS, without } from "./cards.js";

const UNTOUCHED = "x".repeat(RANKS.length);

/** An empty text is a counter that is untouched. @param {string} text */
export const isCounter = (text) => /^([0-4x]{15})?$/.test(text);

/** @param {string} counter @param {string} seen the hand, and the play to beat */
export function cardsIn(counter, seen) {
  const full = without(DECK, seen);
  const counts = [...(counter || UNTOUCHED)].map((digit, at) => (digit === "x" ? count(full, RANKS[at]) : +digit));
  return counts.map((each, at) => RANKS[at].repeat(each)).join("");
}

/** @param {string} cards */
export const counterOf = (cards) => [...RANKS].map((rank) => count(cards, rank)).join("");

/** @param {string} counter @param {string} rank @param {number | "x"} digit */
export const withCount = (counter, rank, digit) =>
  [...(counter || UNTOUCHED)].map((old, at) => (RANKS[at] === rank ? digit : old)).join("");
