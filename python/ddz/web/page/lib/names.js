// What cards, moves and players are called.

import { t } from "./i18n.js";

/** @import {Move} from "./types.js" */

/** @param {string} rank */
export function rankName(rank) {
  return { T: "10", B: t("Black joker"), R: t("Red joker") }[rank] ?? rank;
}

/** Short enough for a column. @param {string} rank */
export function rankSign(rank) {
  return { T: "10", B: t("B"), R: t("R") }[rank] ?? rank;
}

/** For a screen reader. @param {Iterable<string>} cards */
export const spoken = (cards) => [...cards].map(rankName).join(" ");

/** Of a pass or a bid; "" for cards. @param {Pick<Move, "move" | "declines">} move */
export function wordOf({ move, declines }) {
  if (move.startsWith("bid ")) return t("Bid {points}", { points: move.slice(4) });
  if (declines?.endsWith("double")) return t("No double");
  if (declines) return declines === "bid" ? t("No bid") : declines === "call" ? t("No call") : t("No rob");
  const doubles = { double: t("Double"), "super double": t("Super double") };
  return { pass: t("Pass"), call: t("Call"), rob: t("Rob"), ...doubles }[move] ?? "";
}

/** @returns {Record<string, string>} */
export const kindNames = () => ({
  single: t("Single"),
  pair: t("Pair"),
  triple: t("Triple"),
  triple_single: t("Triple with a single"),
  triple_pair: t("Triple with a pair"),
  straight: t("Straight"),
  pair_chain: t("Pair chain"),
  plane: t("Plane"),
  plane_singles: t("Plane with singles"),
  plane_pairs: t("Plane with pairs"),
  four_singles: t("Four with singles"),
  four_pairs: t("Four with pairs"),
  bomb: t("Bomb"),
  rocket: t("Rocket"),
});

/** By seat, as the person sees them. @param {number} players @param {number} you */
export function seatNames(players, you) {
  const names = players === 2 ? [t("You"), t("Opponent")] : [t("You"), t("After you"), t("Before you")];
  return names.map((_, seat) => names[(seat - you + players) % players]);
}

/** By seat, for a game that the person wasn't in. @param {number} landlord */
export function roleNames(landlord) {
  const names = [t("Landlord"), t("Next peasant"), t("Previous peasant")];
  return names.map((_, seat) => names[(seat - landlord + 3) % 3]);
}

/** @returns {Record<string, string>} */
export const outcomeNames = () => ({ win: t("wins"), loss: t("loses"), unknown: t("not known") });
