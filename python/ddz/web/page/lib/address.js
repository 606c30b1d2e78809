// The address after "#" holds a screen's state. It is a stored format, which docs/reference/page-formats.md describes.

import { redraw } from "./redraw.js";
import { tabValue } from "./tab.js";

/** @import {Position} from "./types.js" */
/** @typedef {Record<string, string | number | boolean | null | undefined | object>} Fields */

const VERSION = 2;
/** A release that knew only version 1 would misread a link with one of these. Any other link is still of version 1. */
const SINCE_VERSION_2 = ["table", "unshuffled", "super_double", "shown", "exercise", "idea", "plan", "file"];
const NAMES = ["ban", "idea", "ideas"]; // in any other field, _ stands for +

/** An address that can't be read. */
export class BadAddress extends Error {}

export class Address {
  constructor(hash = here()) {
    const [path, query] = hash.replace(/^#\/?/, "").split("?");
    this.hash = hash;
    this.screen = path;
    this.fields = new URLSearchParams(query);
    this.isTooNew = Number(this.fields.get("v")) > VERSION;
  }

  /** @param {string} name */
  text(name) {
    return this.fields.get(name)?.replaceAll("_", NAMES.includes(name) ? "_" : "+") ?? "";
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
    const switches = this.switches();
    return { hands, landlord: seat("landlord") ?? 0, turn: seat("turn") ?? 0, ...table, ...rules, switches };
  }

  switches() {
    try {
      return JSON.parse(this.fields.get("switches") ?? "{}");
    } catch {
      throw new BadAddress();
    }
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
  const query = new URLSearchParams({ v: "1" });
  for (const [name, value] of Object.entries(fields)) {
    const text = Array.isArray(value) ? value.join("-") : value === true ? "1" : value === false ? "" : (value ?? "");
    if (text !== "") query.set(name, String(text).replaceAll("+", "_"));
  }
  if (SINCE_VERSION_2.some((name) => query.has(name))) query.set("v", "2");
  if (Object.keys(switches ?? {}).length > 0) query.set("switches", JSON.stringify(switches));
  return `#/${screen}?${query}`;
}

/** What a step changes is on the board, which on a phone may be far above the control that was tapped. */
function showBoard() {
  if ((document.querySelector(".board, .felt > .panel")?.getBoundingClientRect().top ?? 0) < 0) scrollTo(0, 0);
}

// WebKit throws after 100 changes of the history in 30 s. So the page has the address, and the browser's follows it:
// at once for a burst of changes, and then at a steady rate. A reload in between finds both in `lagging`.
const BURST = 30;
const MS_A_CHANGE = 500;

const lagging = tabValue("address");
let current = lagging.get().written === location.hash ? lagging.get().current : location.hash;
let isStep = false;
let isCorrected = false;
let paidUntil = 0;
let timer = 0;

/** The address of what is shown. */
export const here = () => current;

function write() {
  clearTimeout(timer);
  const now = performance.now();
  const wait = paidUntil - now - BURST * MS_A_CHANGE;
  if (current !== location.hash && wait > 0) {
    lagging.set({ written: location.hash, current });
    timer = setTimeout(write, wait);
    return;
  }
  if (current !== location.hash) {
    paidUntil = Math.max(paidUntil, now) + MS_A_CHANGE;
    history[isStep ? "pushState" : "replaceState"](null, "", current);
  }
  isStep = false;
  // A reload that is under way already still comes to the address before, so `lagging` holds until the next change.
  if (lagging.get().current !== current) lagging.set({});
}

lagging.set({});
write();

addEventListener("popstate", () => {
  stay(location.hash);
  showBoard();
});

/** A step that Back undoes. @param {string} hash */
export function go(hash) {
  isStep = true;
  stay(hash);
  showBoard();
}

/** To the same moves from other hands, seats or rules. @param {string} hash */
export function goCorrected(hash) {
  go(hash);
  isCorrected = true;
}

/** Whether nothing has been entered since `goCorrected`. */
export const isJustCorrected = () => isCorrected;

/** @param {string} hash */
export function stay(hash) {
  isCorrected = false;
  current = hash;
  write();
  redraw();
}

/** For a link's click, since the browser's address may lag behind the page's. @param {MouseEvent} event */
export function follow(event) {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  go(/** @type {HTMLAnchorElement} */ (event.currentTarget).hash);
}

/**
 * State that holds only until the address changes.
 * @template State
 * @param {() => State} fresh
 * @returns {() => State}
 */
export function whileHere(fresh) {
  /** @type {{address: string, state: State} | undefined} */
  let held;
  return () => {
    if (held?.address !== current) held = { address: current, state: fresh() };
    return held.state;
  };
}
