// What the browser keeps. It is a stored format, which docs/reference/page-formats.md describes.

import { redraw } from "./redraw.js";

/** @import {GameRules} from "./types.js" */
/** @typedef {{id: number, record: string, screen: "play" | "review", score: number | null}} SavedGame */

const KEY = "ddz";
const VERSION = 1;

const fresh = () => ({
  version: VERSION,
  language: "",
  theme: "",
  /** @type {Record<string, string>} by screen, its last address */
  places: {},
  /** @type {GameRules} */
  rules: { rules: "house", ban: [], bidding: "once", doubling: false },
  level: "level3",
  /** @type {Record<string, "tried" | "helped" | "solved">} */
  puzzles: {},
  /** @type {SavedGame[]} the newest first */
  games: [],
  series: { games: 0, wins: 0, points: 0 },
});

/** @typedef {ReturnType<typeof fresh>} Stored */

/** Whether the browser refuses to keep anything, or keeps what a later release wrote. That is left as it is. */
export let isForgetful = false;
export let stored = read();

/** @returns {Stored} */
function read() {
  try {
    const found = JSON.parse(localStorage.getItem(KEY) ?? "{}");
    if (found.version > VERSION) isForgetful = true;
    else return fitted(found, fresh());
  } catch {}
  return fresh();
}

/** What was found, with the default for anything of another type. @param {any} found @param {any} usual @returns {any} */
function fitted(found, usual) {
  if (found?.constructor !== usual.constructor) return usual;
  if (usual.constructor !== Object) return found;
  const known = Object.keys(usual).map((name) => [name, fitted(found[name], usual[name])]);
  return { ...found, ...Object.fromEntries(known) };
}

/** @param {Partial<Stored>} changes */
export function keep(changes) {
  stored = { ...(isForgetful ? stored : read()), ...changes };
  try {
    if (!isForgetful) localStorage.setItem(KEY, JSON.stringify(stored));
  } catch {
    isForgetful = true;
  }
  redraw();
}

/** Where a screen was left. @param {string} screen */
export const placeOf = (screen) =>
  String(stored.places[screen]).startsWith("#/") ? stored.places[screen] : `#/${screen}`;

addEventListener("storage", () => {
  stored = read();
  redraw();
});
