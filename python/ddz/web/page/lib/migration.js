// Version 1 of the storage was one object in localStorage. It is copied into the database, and left as it is.

import { update, values } from "./database.js";
import { askToPersist, isSound, NO_RESULT, resultKey } from "./store.js";

const COPIED = "migrated"; // the text that was last copied

/** @param {string} text @returns {Record<string, any>} the entries that stand for it, but for any that are damaged */
function entriesOf(text) {
  const { language, theme, level, rules, places, puzzles, games, series } = JSON.parse(text);
  const kept = (Array.isArray(games) ? games : []).filter((game) => isSound(`game/${game?.id}`, game));
  const finished = kept.filter((game) => typeof game.score === "number"); // those are counted in `series`
  const entries = [
    ...Object.entries({ language, theme, level, ...rules }).map(([name, value]) => [`setting/${name}`, value]),
    ...Object.entries(places ?? {}).map(([screen, link]) => [`place/${screen}`, link]),
    ...Object.entries(puzzles ?? {}).map(([id, mark], time) => [`puzzle/${id}`, { mark, time }]),
    ...kept.map((game) => [`game/${game.id}`, game]),
    ...finished.map((game) => [resultKey(game.record), NO_RESULT]),
    [`result/since ${kept.at(-1)?.id ?? 0}`, series],
  ];
  return Object.fromEntries(entries.filter(([key, value]) => value !== "" && isSound(key, value)));
}

/** A tab of the older release may still write there, so whatever has changed since the last time is copied too. */
export function migrate() {
  try {
    const text = localStorage.getItem("ddz");
    if (!text || text === values.get(COPIED)) return;
    const earlier = entriesOf(values.get(COPIED) ?? "{}");
    const entries = entriesOf(text);
    const isAsItWas = (/** @type {string} */ key, /** @type {unknown} */ value) =>
      JSON.stringify(value) === JSON.stringify(earlier[key]);
    const changed = Object.entries(entries).filter(([key, value]) => !isAsItWas(key, value));
    update([COPIED, ...Object.keys(entries)], (found) => {
      if (found[COPIED] === text) return {};
      const untouched = changed.filter(([key]) => found[key] === undefined || isAsItWas(key, found[key]));
      return { ...Object.fromEntries(untouched), [COPIED]: text };
    });
    askToPersist();
  } catch {} // there is no localStorage, or it holds no JSON
}
