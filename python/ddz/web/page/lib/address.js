// The address after "#" holds a screen's state. It is a stored format, which docs/reference/page-formats.md describes.

import { redraw } from "./redraw.js";

/** @import {Position} from "./types.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined | object>} Fields */

const VERSION = 1;

/** An address that can't be read. */
export class BadAddress extends Error {}

export class Address {
  constructor(hash = location.hash) {
    const [path, query] = hash.replace(/^#\/?/, "").split("?");
    this.hash = hash;
    this.screen = path;
    this.fields = new URLSearchParams(query);
    this.isTooNew = Number(this.fields.get("v")) > VERSION;
  }

  /** @param {string} name */
  text(name) {
    return this.fields.get(name)?.replaceAll("_", name === "ban" ? "_" : "+") ?? "";
  }

  /** @param {string} name */
  list(name) {
    return this.text(name) ? this.text(name).split("-") : [];
  }

  /** @param {string} name @param {number} [below] */
  number(name, below = 2 ** 53) {
    const text = this.text(name);
    if (text && !(/^\d+$/.test(text) && Number(text) < below)) throw new BadAddress();
    return text ? Number(text) : null;
  }

  /** @param {string} name */
  cards(name) {
    return checked(this.text(name));
  }

  /** @returns {Position | null} */
  position() {
    const hands = this.list("hands").map(checked);
    if (!hands.length) return null;
    if (hands.length < 2 || hands.length > 3) throw new BadAddress();
    const seat = (/** @type {string} */ name) => this.number(name, hands.length);
    const table = { last: this.cards("last") || null, last_by: seat("last_by") };
    const rules = { rules: this.text("rules") || "house", ban: this.list("ban") };
    const switches = this.fields.get("switches") ?? undefined;
    return { hands, landlord: seat("landlord") ?? 0, turn: seat("turn") ?? 0, ...table, ...rules, switches };
  }
}

/** @param {string} cards */
function checked(cards) {
  if (!/^[3-9TJQKA2BR+]{0,60}$/.test(cards)) throw new BadAddress();
  return cards;
}

/**
 * It has no character that a chat would take for the end of a link.
 * @param {string} screen @param {Fields} fields
 */
export function link(screen, { switches, ...fields }) {
  const query = new URLSearchParams({ v: String(VERSION) });
  for (const [name, value] of Object.entries(fields)) {
    const text = Array.isArray(value) ? value.join("-") : value === true ? "1" : value === false ? "" : (value ?? "");
    if (text !== "") query.set(name, String(text).replaceAll("+", "_"));
  }
  if (switches && fields.rules === "custom")
    query.set("switches", typeof switches === "string" ? switches : JSON.stringify(switches));
  return `#/${screen}?${query}`;
}

/** What a step changes is on the board, which on a phone may be far above the control that was tapped. */
function showBoard() {
  if ((document.querySelector(".board")?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
}

addEventListener("hashchange", showBoard);

/** A step that Back undoes. @param {string} hash */
export function go(hash, { keepsScroll = false } = {}) {
  if (hash !== location.hash) history.pushState(null, "", hash);
  if (!keepsScroll) showBoard();
  redraw();
}

/** @param {string} hash */
export function stay(hash) {
  history.replaceState(null, "", hash);
  redraw();
}
