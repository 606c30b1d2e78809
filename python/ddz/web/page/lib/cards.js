// Counting cards, which are our letters. The page knows no other rule of the game.

export const RANKS = "3456789TJQKA2BR";
export const DECK = [...RANKS].map((rank) => rank.repeat("BR".includes(rank) ? 1 : 4)).join("");
export const MOST_IN_HAND = 20;
export const KITTY = 3;

/** Low to high, as the server writes them. @param {string} cards */
export const sorted = (cards) => [...RANKS].map((rank) => rank.repeat(count(cards, rank))).join("");

/** As players hold them. @param {string} cards */
export const highFirst = (cards) => [...sorted(cards)].reverse();

/** @param {string} cards @param {string} rank */
export const count = (cards, rank) => cards.split(rank).length - 1;

/** @param {string} cards @param {string} taken */
export const without = (cards, taken) => [...taken].reduce((rest, rank) => rest.replace(rank, ""), cards);

/** Of a move in our notation; "" for a pass or a bid. @param {string} move */
export const cardsOf = (move) => (/^[3-9TJQKA2BR+]+$/.test(move) ? sorted(move) : "");

/** @param {import("./types.js").Position} position */
export const emptied = (position) => ({ ...position, hands: position.hands.map(() => ""), last: null, last_by: null });

/** The rank that a key types, if any. "10" is typed by its 0. @param {string} key */
export const rankOfKey = (key) => (key === "0" ? "T" : key.length === 1 && RANKS.includes(key) ? key : "");

/** The cards of a hand that are raised, by their places in it. */
export class Picks {
  /** @type {Set<number>} */
  places = new Set();
  /** @type {string[]} */
  hand = [];
  #turn = "";

  /** When the hand or the turn changes, only `raised` are raised. @param {string} hand @param {unknown} turn */
  of(hand, turn, raised = "") {
    const now = JSON.stringify([sorted(hand), turn]);
    this.hand = highFirst(hand);
    if (now !== this.#turn) this.cards = raised;
    this.#turn = now;
    return this;
  }

  get cards() {
    return sorted([...this.places].map((place) => this.hand[place]).join(""));
  }

  set cards(cards) {
    this.places.clear();
    for (const rank of cards) this.add(rank);
  }

  /** @param {string} rank */
  add(rank) {
    const place = this.hand.findIndex((held, at) => held === rank && !this.places.has(at));
    if (place >= 0) this.places.add(place);
  }

  /** @param {number} place */
  toggle(place, isPicked = !this.places.has(place)) {
    if (isPicked) this.places.add(place);
    else this.places.delete(place);
  }
}
