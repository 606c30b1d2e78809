import { rankOfKey } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { rankName } from "../lib/names.js";
import { onKey, redraw, redrawing } from "../lib/redraw.js";
import { card } from "./card.js";

/** @import {Picks} from "../lib/cards.js" */

const MOST_IN_A_ROW = 13; // on a phone, so that each card is wide enough for a thumb
const MOST_AT_FULL_SIZE = 10;
const TAP_PX = 12; // how far a finger may slip in a tap

/**
 * Cards that are buttons.
 * @param {string[]} ranks
 * @param {string} label
 * @param {(place: number) => Record<string, unknown>} propsOf
 * @param {Record<string, unknown>} [props]
 */
export function cardButtons(ranks, label, propsOf, props = {}) {
  const all = ranks.length;
  const columns = all > MOST_IN_A_ROW ? Math.ceil(all / 2) : all;
  const shape = all > columns ? (all % 2 ? "odd" : "") : all > MOST_AT_FULL_SIZE && "tight";
  const buttons = ranks.map((rank, place) =>
    h("button", { type: "button", "aria-label": rankName(rank), "data-place": place, ...propsOf(place) }, card(rank)),
  );
  const group = { role: "group", "aria-label": label, class: shape, vars: { all, columns } };
  return h("div.hand", { ...group, ...props }, buttons);
}

/** @type {{from: number, x: number, before: Set<number>, hasMoved: boolean} | null} */
let swipe = null;

/**
 * A hand whose cards are raised by a tap, a swipe along them, or their keys.
 * @param {Picks} picks
 * @param {string} label
 * @param {{cards: string}[]} [legal] cards that are in none of these moves are dimmed
 */
export function hand(picks, label, legal = []) {
  onKey((key) => {
    if (rankOfKey(key)) picks.add(rankOfKey(key));
    else if (key === "Backspace" || key === "Escape") picks.cards = "";
    else return false;
    return true;
  });

  /** @param {PointerEvent} event */
  const placeAt = (event) =>
    Number(
      document.elementFromPoint(event.clientX, event.clientY)?.closest("[data-place]")?.getAttribute("data-place") ??
        -1,
    );

  const swiping = {
    "data-repeats": true,
    onpointerdown(/** @type {PointerEvent} */ event) {
      swipe = { from: placeAt(event), x: event.clientX, before: new Set(picks.places), hasMoved: false };
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      const to = placeAt(event);
      if (!swipe || !event.buttons || swipe.from < 0 || to < 0) return;
      if (!swipe.hasMoved && (to === swipe.from || Math.abs(event.clientX - swipe.x) < TAP_PX)) return;
      const { from, before } = swipe;
      swipe.hasMoved = true;
      picks.places = new Set(before);
      for (let place = Math.min(from, to); place <= Math.max(from, to); place++) picks.toggle(place, !before.has(from));
      redraw();
    },
    onpointercancel: redrawing(() => {
      if (swipe) picks.places = swipe.before; // it was the start of a scroll
      swipe = null;
    }),
  };
  const propsOf = (/** @type {number} */ place) => ({
    "aria-pressed": picks.places.has(place),
    class: legal.length > 0 && !legal.some((move) => move.cards.includes(picks.hand[place])) && "idle",
    onclick: redrawing((/** @type {MouseEvent} */ event) => (event.detail && swipe?.hasMoved) || picks.toggle(place)),
  });
  return cardButtons(picks.hand, label, propsOf, swiping);
}
