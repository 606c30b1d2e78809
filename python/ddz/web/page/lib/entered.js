// The one model of input. What the person has entered is the state: a screen stores it and shows it at once, and no
// reply ever adds a move to it or drops one. The engine checks the moves in order, and `check` says how far it has got.

import { ask, recall } from "./api.js";
import { cardsOf } from "./cards.js";

/** @import {Address} from "./address.js" */
/** @import {Query, Task} from "./api.js" */
/** @import {Refusal, Routes} from "./types.js" */

/**
 * @typedef {object} Entered
 * @property {string[]} moves those on the board
 * @property {string[]} next those that were taken back, to go forward through
 * @property {"replace" | "insert" | ""} mend a move entered now replaces the first of `next`, or goes before it, and
 *   the rest come back
 */

/**
 * @template Answer
 * @typedef {object} Check
 * @property {number} accepted how many of the moves are known to be legal
 * @property {Answer | undefined} answer the engine's, after those
 * @property {Answer | undefined} current the same, but only if it is after all the moves
 * @property {Query<Answer>} start the call for the state before any of them
 * @property {Task} task the call that is waited for, or that went wrong
 * @property {{at: number, move: string, refusal: Refusal} | null} refused the first move that is not legal
 * @property {string[]} unchecked the moves that are waiting for the engine
 */

/**
 * For a draw.
 * @template {keyof Routes} Route
 * @param {string[]} moves
 * @param {(moves: string[]) => [Route, object]} callAfter the call that checks some of them
 * @returns {Check<Routes[Route]>}
 */
export function check(moves, callAfter) {
  const start = ask(...callAfter([]));
  const whole = ask(...callAfter(moves));
  /** @type {Check<Routes[Route]>["refused"]} */
  let refused = null;
  let task = whole;
  let accepted = moves.length;
  for (; accepted > 0; accepted--) {
    const known = recall(...callAfter(moves.slice(0, accepted))); // an earlier call goes on, and is of use
    if (known?.answer) break;
    if (known?.fault && start.answer) {
      const at = Math.min(known.fault.move_number ?? accepted, accepted) - 1;
      refused = { at, move: moves[at], refusal: known.fault };
      task = ask(...callAfter(moves.slice(0, at)));
    }
  }
  if (whole.fault && !start.answer) task = start;
  const { answer } = ask(...callAfter(moves.slice(0, accepted)));
  const unchecked = refused || start.fault ? [] : moves.slice(accepted);
  return { accepted, answer, current: whole.answer, start, task, refused, unchecked };
}

/** In `next`, between the last bid and the kitty that was undone with it. */
export const WITH_KITTY = ".";

/** Without any kitty. @param {string} move */
export const bare = (move) => move.split(WITH_KITTY)[0];

/** @returns {Entered} */
export const nothingEntered = () => ({ moves: [], next: [], mend: "" });

/** @param {Address} address @returns {Entered} */
export function enteredIn(address) {
  const next = address.list("next");
  const mend = next.length > 0 ? address.text("mend") : "";
  return { moves: address.list("moves"), next, mend: mend === "replace" || mend === "insert" ? mend : "" };
}

/** It takes the place of the first move that was taken back, and never drops the later ones. @param {Entered} entered @param {string} move @returns {Entered} */
export function enter({ moves, next, mend }, move) {
  const later = next.slice(mend === "insert" ? 0 : 1);
  return mend
    ? { moves: [...moves, move, ...later], next: [], mend: "" }
    : { moves: [...moves, move], next: later, mend };
}

/** Back or forward, until so many moves are on the board. @param {Entered} entered @param {number} count @returns {Entered} */
export function wound({ moves, next }, count) {
  const all = [...moves, ...next];
  return { moves: all.slice(0, count), next: all.slice(count), mend: "" };
}

/** @param {Entered} entered @param {number} at @param {"replace" | "insert"} mend @returns {Entered} */
export const mending = (entered, at, mend) => ({ ...wound(entered, at), mend });

/** @param {Entered} entered @param {number} at @returns {Entered} */
export const removed = ({ moves, next }, at) => ({
  moves: [...moves, ...next].filter((_, index) => index !== at),
  next: [],
  mend: "",
});

/** The cards of the move that is being corrected, to start from. @param {Entered} entered */
export const draftOf = ({ next, mend }) => (mend === "replace" ? cardsOf(next[0]) : "");
