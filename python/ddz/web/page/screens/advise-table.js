// The table of a game elsewhere, as far as the engine has checked its moves, and counted on from there.

import { shownHands } from "../components/game-form.js";
import { cardsOf, DECK, KITTY, MOST_IN_HAND, sorted, without } from "../lib/cards.js";
import { cardsIn } from "../lib/counter.js";
import { bare, check, nothingEntered, WITH_KITTY } from "../lib/entered.js";
import { isBid, madeBy, tableAfter, tableBefore } from "../lib/unchecked.js";

/** @import {Entered} from "../lib/entered.js" */
/** @import {MadeMove, Table} from "../lib/types.js" */
/** @import {Seat} from "./advise.js" */

const DEALT = MOST_IN_HAND - KITTY;

/** @type {{deal: string, moves: string[], table: Table} | undefined} It gives the tables before it too, for Undo. */
let furthest;

/** Of a game that is joined at its table. @param {Seat} seat */
export const unseenOf = ({ counter, hand, last }) => cardsIn(counter, hand + last);

/** The game before the moves that are entered, as the engine takes it. @param {Seat} seat */
export function startOf(seat) {
  const { hand, landlord, rules, ban, shuffle } = seat;
  const known = knownOf(seat).flatMap((cards, at) => (cards ? [{ seat: at, cards }] : []));
  const either = { hand, landlord, known, rules, ban, shuffle };
  if (seat.table) {
    const toBeat = seat.last && { last: seat.last, last_by: seat.last_by };
    return { ...either, table: { unseen: unseenOf(seat), hand_sizes: [hand.length, ...seat.sizes], ...toBeat } };
  }
  const { kitty, first_bidder, bidding, doubling, super_double } = seat;
  return { ...either, kitty, first_bidder, bidding, doubling, super_double, shown: shownHands(seat) };
}

/** By seat. @param {Seat} seat */
const knownOf = ({ table, shown, after, before }) =>
  ["", after, before].map((cards, at) => (table || shown.includes(at) ? cards : ""));

/** The moves that a table shows, and that so come before those that are entered. @param {Seat} seat @returns {MadeMove[]} */
export function movesOnTable({ table, last, last_by }) {
  if (!table || !last) return [];
  return last_by === 1 ? [madeBy(1, last), madeBy(2, "pass")] : [madeBy(2, last)];
}

/** Who moves when doesn't depend on the cards. @param {Seat} seat */
const keyOf = (seat) =>
  JSON.stringify(seat.table ? startOf(seat) : [seat.landlord, seat.first_bidder, seat.bidding, seat.doubling]);

/** Of all that the table shows but the kitty. @param {Seat} seat */
const cardsKeyOf = (seat) => keyOf(seat) + JSON.stringify([seat.hand, knownOf(seat), shownHands(seat)]);

/** @param {string[]} one @param {string[]} other */
function sharedLength(one, other) {
  const at = one.findIndex((move, index) => move !== other[index]);
  return at < 0 ? one.length : at;
}

/** For a draw. @param {Seat} seat */
export function checkSeat(seat) {
  const checked = check(seat.moves, (moves) => ["view", { ...startOf(seat), moves }]);
  const table = checked.answer;
  const moves = seat.moves.slice(0, table && table.history.length - movesOnTable(seat).length);
  const deal = cardsKeyOf(seat) + seat.kitty;
  if (table && (furthest?.deal !== deal || sharedLength(moves, furthest.moves) < moves.length))
    furthest = { deal, moves, table };
  return checked;
}

/** Before the engine has said anything. @param {Seat} seat @returns {Table} */
function dealt(seat) {
  const { hand, kitty, landlord, first_bidder, doubling } = seat;
  const held = sorted(landlord === 0 && hand.length === DEALT ? hand + (kitty ?? "") : hand);
  const cards = { hand: held, unseen: without(DECK, held), kitty: landlord === null ? null : kitty };
  const hand_sizes = [0, 1, 2].map((at) => (at === landlord ? MOST_IN_HAND : DEALT));
  const phase = landlord === null ? "bidding" : doubling ? "doubling" : "playing";
  const stakes = { bid: 0, bombs: 0, stake: 0, doubled: [], super_doubled: [], spring: false, scores: null };
  /** @type {Table} */
  const table = {
    seat: 0,
    has_history: !seat.table,
    known: knownOf(seat),
    shown: seat.table ? [] : shownHands(seat),
    phase,
    turn: landlord ?? first_bidder,
    landlord,
    hand_sizes,
    ...cards,
    ...stakes,
    history: [],
    legal: [],
  };
  if (!seat.table) return table;
  const now = { hand: sorted(hand), unseen: unseenOf(seat), hand_sizes: [hand.length, ...seat.sizes] };
  return { ...table, ...now, phase: "playing", turn: 0, history: movesOnTable(seat) };
}

/** @param {Seat} seat @param {string[]} moves @returns {Table} */
export function tableOf(seat, moves) {
  const known = furthest?.deal.startsWith(cardsKeyOf(seat)) ? furthest : { moves: [], table: dealt(seat) };
  const shared = sharedLength(known.moves, moves);
  return tableAfter(tableBefore(known.table, movesOnTable(seat).length + shared), moves.slice(shared));
}

/** How many of the moves are bids. Where the engine hasn't said, it is all before the first double or play. @param {Seat} seat @param {string[]} moves */
export function countBids(seat, moves) {
  if (seat.landlord !== null) return 0;
  const known = furthest?.deal.startsWith(keyOf(seat)) ? furthest : undefined;
  const bids = known?.table.history.filter(isBid).length ?? 0;
  if (known && known.table.phase !== "bidding" && sharedLength(known.moves, moves) >= bids) return bids;
  const end = moves.findIndex((move) => cardsOf(move) || move.endsWith("double"));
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
export const blank = () => ({
  hand: "",
  kitty: null,
  after: "",
  before: "",
  shown: [],
  counter: "",
  sizes: [0, 0],
  last: "",
  bids: [],
  ...nothingEntered(),
});
