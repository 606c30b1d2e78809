// How a move is judged from its own seat.

import { h } from "../lib/dom.js";
import { around, percent, signed, t } from "../lib/i18n.js";
import { written } from "./move.js";

/** @import {Move} from "../lib/types.js" */

/** As chess players write them. @type {Record<string, string>} */
export const SIGNS = { inaccuracy: "?!", error: "?", blunder: "??" };

/** @returns {Record<string, string>} */
export const judgementNames = () => ({ inaccuracy: t("an inaccuracy"), error: t("an error"), blunder: t("a blunder") });

/** @param {string} judgement */
export const judgementTag = (judgement) =>
  h("span.tag", { class: judgement !== "inaccuracy" && "loss" }, judgementNames()[judgement]);

/** @param {Pick<Move, "move" | "declines">} better @param {number} chance its own @param {number} played that of the move that was made */
export const betterByChance = (better, chance, played) =>
  around(
    t("Better: {move}, with a chance of {better} against {played}.", {
      better: percent(chance),
      played: percent(played),
    }),
    written(better),
  );

/** @param {Pick<Move, "move" | "declines">} better @param {number} lost */
export const betterByPoints = (better, lost) =>
  around(t("Better: {move}. Expected points: {points}.", { points: signed(lost) }), written(better));
