// The table of a game elsewhere, as far as the engine has checked its moves, and counted on from there.

import { cardsOf, DECK, KITTY, MOST_IN_HAND, sorted, without } from "../lib/cards.js";
import { bare, check, nothingEntered, WITH_KITTY } from "../lib/entered.js";
import { isBid, tableAfter, tableBefore } from "../lib/unchecked.js";

/** @import {Entered} from "../lib/entered.js" */
/** @import {Table} from "../lib/types.js" */
/** @import {Deal, Seat} from "./advise.js" */

const DEALT = MOST_IN_HAND - KITTY;

/** @type {{deal: string, moves: string[], table: Table} | undefined} It gives the tables before it too, for Undo. */
let furthest;

/** @param {Seat} seat @returns {Deal} */
export function dealOf({ hand, kitty, landlord, first_bidder, rules, ban, bidding, doubling }) {
  return { hand, kitty, landlord, first_bidder, rules, ban, bidding, doubling };
}

/** Who moves when doesn't depend on the cards. @param {Seat} seat */
const keyOf = ({ landlord, first_bidder, bidding, doubling }) =>
  JSON.stringify([landlord, first_bidder, bidding, doubling]);

/** @param {string[]} one @param {string[]} other */
function sharedLength(one, other) {
  const at = one.findIndex((move, index) => move !== other[index]);
  return at < 0 ? one.length : at;
}

/** For a draw. @param {Seat} seat */
export function checkSeat(seat) {
  const checked = check(seat.moves, (moves) => ["view", { ...dealOf(seat), moves }]);
  const table = checked.answer;
  const moves = seat.moves.slice(0, table?.history.length);
  const deal = keyOf(seat) + seat.hand + seat.kitty;
  if (table && (furthest?.deal !== deal || sharedLength(moves, furthest.moves) < moves.length))
    furthest = { deal, moves, table };
  return checked;
}

/** Before the engine has said anything. @param {Seat} seat @returns {Table} */
function dealt({ hand, kitty, landlord, first_bidder, doubling }) {
  const held = sorted(landlord === 0 && hand.length === DEALT ? hand + (kitty ?? "") : hand);
  const cards = { hand: held, unseen: without(DECK, held), kitty: landlord === null ? null : kitty };
  const hand_sizes = [0, 1, 2].map((seat) => (seat === landlord ? MOST_IN_HAND : DEALT));
  const phase = landlord === null ? "bidding" : doubling ? "doubling" : "playing";
  const stakes = { bid: 0, bombs: 0, stake: 0, doubled: [], spring: false, scores: null };
  return {
    seat: 0,
    phase,
    turn: landlord ?? first_bidder,
    landlord,
    hand_sizes,
    ...cards,
    ...stakes,
    history: [],
    legal: [],
  };
}

/** @param {Seat} seat @param {string[]} moves @returns {Table} */
export function tableOf(seat, moves) {
  const known = furthest?.deal.startsWith(keyOf(seat) + seat.hand) ? furthest : { moves: [], table: dealt(seat) };
  const shared = sharedLength(known.moves, moves);
  return tableAfter(tableBefore(known.table, shared), moves.slice(shared));
}

/** How many of the moves are bids. Where the engine hasn't said, it is all before the first double or play. @param {Seat} seat @param {string[]} moves */
export function countBids(seat, moves) {
  if (seat.landlord !== null) return 0;
  const known = furthest?.deal.startsWith(keyOf(seat)) ? furthest : undefined;
  const bids = known?.table.history.filter(isBid).length ?? 0;
  if (known && known.table.phase !== "bidding" && sharedLength(known.moves, moves) >= bids) return bids;
  const end = moves.findIndex((move) => cardsOf(move) || move === "double");
  return end < 0 ? moves.length : end;
}

/** The last bid takes its kitty along when it is undone, and brings it back. @param {Seat} seat @param {Entered} entered */
export function withKitty(seat, { moves, next, mend }) {
  const bids = countBids(seat, seat.moves);
  const undone = bids - 1 - moves.length;
  if (seat.kitty && undone >= 0 && next[undone] === seat.moves[bids - 1]) {
    const carrying = next.map((move, at) => (at === undone ? move + WITH_KITTY + seat.kitty : move));
    return { moves, next: carrying, mend, kitty: null };
  }
  const kitty = moves.find((move) => move !== bare(move))?.split(WITH_KITTY)[1] ?? seat.kitty;
  return { moves: moves.map(bare), next, mend, kitty };
}

/** A named landlord needs no bids. They are put aside, and come back if the name is withdrawn. @param {Seat} seat @param {number | null} landlord */
export function withLandlord(seat, landlord) {
  if (landlord === seat.landlord) return {};
  if (landlord === null) return { landlord, bids: [], moves: [...seat.bids, ...seat.moves] };
  if (seat.landlord !== null) return { landlord };
  const all = [...seat.moves, ...seat.next.map(bare)];
  const bids = countBids(seat, all);
  const next = all.slice(Math.max(bids, seat.moves.length));
  return { ...nothingEntered(), landlord, bids: all.slice(0, bids), moves: seat.moves.slice(bids), next };
}

/** The same rules, with no cards. @returns {Partial<Seat>} */
export const blank = () => ({ hand: "", kitty: null, bids: [], ...nothingEntered() });
