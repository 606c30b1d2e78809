// All that the browser keeps, as text. It is a stored format, which docs/reference/page-formats.md describes.

import { update, values } from "./database.js";
import { freeId, savedGames } from "./games.js";
import { t } from "./i18n.js";
import { askToPersist, isSound } from "./store.js";

/** @import {SavedGame} from "./store.js" */

const FORMAT = "ddz-page";
const VERSION = 2;

/** Its message is for the person. */
export class BadBackup extends Error {}

export function exported() {
  const entries = Object.fromEntries([...values].filter(([key, value]) => isSound(key, value)));
  return JSON.stringify({ format: FORMAT, version: VERSION, entries });
}

/** @param {string} text @returns {[string, any][]} */
function entriesIn(text) {
  let backup;
  try {
    backup = JSON.parse(text.trim());
  } catch {}
  if (backup?.format !== FORMAT || backup.entries?.constructor !== Object)
    throw new BadBackup(t("This isn't an export of this page, or only a part of one."));
  if (![1, VERSION].includes(backup.version)) throw new BadBackup(t("This export is from a later release of ddz."));
  const entries = Object.entries(backup.entries);
  const damaged = entries.find(([key, value]) => !isSound(key, value));
  if (damaged) throw new BadBackup(t("This export is damaged at {key}, so nothing was imported.", { key: damaged[0] }));
  return entries;
}

/** A puzzle that isn't done here, or an exercise that was answered later elsewhere. @param {any} ours @param {any} theirs */
const isBehind = (ours, theirs) => ours.mark === "tried" || (!ours.entered && ours.answered < theirs.answered);

/**
 * Adds what this browser lacks, and replaces nothing but progress that is behind.
 * @param {string} text
 * @returns {number} how many games were new
 */
export function importBackup(text) {
  const entries = entriesIn(text);
  const isGame = (/** @type {[string, any]} */ [key]) => key.startsWith("game/");
  const held = new Set(savedGames().map((game) => game.screen + game.record));
  /** @type {SavedGame[]} */
  const games = entries.filter(isGame).flatMap(([, game]) => (held.has(game.screen + game.record) ? [] : [game]));
  for (const game of games) {
    const id = freeId(game.id);
    update([], () => ({ [`game/${id}`]: { ...game, id } }));
  }
  const others = entries.filter((entry) => !isGame(entry));
  update(
    others.map(([key]) => key),
    (found) =>
      Object.fromEntries(others.filter(([key, value]) => !isSound(key, found[key]) || isBehind(found[key], value))),
  );
  askToPersist();
  return games.length;
}
