// The board after moves that the engine hasn't accepted. It is only counted: the cards leave the hand, and the turn
// goes round. What is legal there, and who has won, stay unknown.

import { cardsOf, sorted, without } from "./cards.js";

/** @import {MadeMove, Position, Table} from "./types.js" */

/** @param {number} seat @param {string} move @returns {MadeMove} */
export const madeBy = (seat, move) => /** @type {MadeMove} */ ({ seat, move, cards: cardsOf(move) });

/** Or a pass in place of one. @param {MadeMove} made */
export const isBid = ({ kind, declines }) => ["bid", "call", "rob"].includes(declines ?? kind);

/**
 * With open hands.
 * @param {{position: Position, moves: MadeMove[]}} line
 * @param {string[]} unchecked
 * @returns {{position: Position, moves: MadeMove[]}}
 */
export function lineAfter(line, unchecked) {
  return unchecked.reduce(({ position, moves }, move) => {
    const { hands, turn } = position;
    const made = madeBy(turn, move);
    const after = {
      ...position,
      hands: hands.map((hand, seat) => (seat === turn ? without(hand, made.cards) : hand)),
      turn: (turn + 1) % hands.length,
      ...(made.cards && { last: move, last_by: turn }),
    };
    return { position: after, moves: [...moves, made] };
  }, line);
}

/** From one seat. @template {Table} Seen @param {Seen} table @param {string[]} unchecked @returns {Seen} */
export function tableAfter(table, unchecked) {
  return unchecked.reduce((before, move) => {
    const made = madeBy(before.turn, move);
    const history = [...before.history, made];
    return { ...withCards(before, made, -1), history, turn: (made.seat + 1) % 3, legal: [] };
  }, table);
}

/** The table when only so many moves had been made. @template {Table} Seen @param {Seen} table @param {number} count @returns {Seen} */
export function tableBefore(table, count) {
  const undone = table.history.slice(count);
  if (!undone.length) return table;
  const isDouble = (undone[0].declines ?? undone[0].kind)?.endsWith("double");
  const phase = isBid(undone[0]) ? "bidding" : isDouble ? "doubling" : "playing";
  const restored = undone.reduce((after, made) => withCards(after, made, 1), table);
  return { ...restored, history: table.history.slice(0, count), turn: undone[0].seat, phase, legal: [], scores: null };
}

/** @template {Table} Seen @param {Seen} table @param {MadeMove} made @param {1 | -1} sign to give back, or to take away */
function withCards(table, { seat, cards }, sign) {
  const pile = seat === table.seat ? "hand" : "unseen";
  /** Cards that are given back were known before only if the whole hand was. @param {string} held */
  const knownAfter = (held) =>
    sign < 0 ? without(held, cards) : held && held.length === table.hand_sizes[seat] ? sorted(held + cards) : held;
  return {
    ...table,
    [pile]: sign > 0 ? sorted(table[pile] + cards) : without(table[pile], cards),
    known: table.known.map((held, at) => (at === seat ? knownAfter(held) : held)),
    hand_sizes: table.hand_sizes.map((size, at) => (at === seat ? Math.max(size + sign * cards.length, 0) : size)),
  };
}
