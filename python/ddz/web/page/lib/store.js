// What the browser keeps: entries under keys of the form "kind/name". It is a stored format, which
// docs/reference/page-formats.md describes.

import { update, values } from "./database.js";

/**
 * @typedef {{rules: string, ban: string[], bidding: string, doubling: boolean, super_double: boolean,
 *   shuffle: boolean}} GameRules
 * @typedef {{shown: number[], times: number}} Showing the seats whose hands are shown, and what that multiplies by
 * @typedef {{move: string, rules?: string}} Turn a move that the bots haven't answered, and any rules to switch to
 * @typedef {{id: number, record: string, screen: "play" | "review", score: number | null, entered?: Turn}} SavedGame
 * @typedef {{games: number, wins: number, points: number}} Result
 * @typedef {"tried" | "helped" | "solved"} Mark
 * @typedef {{puzzle: string, wasTried: boolean, ideas?: string[], request: object}} Attempt
 * @typedef {{exercise: string, answered: number, entered?: {move: string, today: string}}} SavedExercise
 * @typedef {{id: number, name: string, games: import("./types.js").OpenedGame[]}} SavedFile
 * @typedef {{language: string, theme: string, level: string} & GameRules & Showing} Settings
 * @typedef {{place: string, puzzle: {mark: Mark, time: number, ideas?: string[]}, attempt: Attempt, game: SavedGame,
 *   result: Result, exercise: SavedExercise, file: SavedFile}} Kinds
 */

/** @type {Settings} */
const DEFAULTS = {
  language: "",
  theme: "",
  level: "level3",
  rules: "standard",
  ban: [],
  bidding: "once",
  doubling: false,
  super_double: false,
  shuffle: true,
  shown: [],
  times: 2,
};

const isText = (/** @type {unknown} */ value) => typeof value === "string";

/** @type {Record<string, (value: any, name: string) => boolean>} */
const SHAPES = {
  setting: (value, name) => value.constructor === Reflect.get(DEFAULTS, name)?.constructor,
  place: (value) => isText(value) && value.startsWith("#/"),
  puzzle: ({ mark, time }) => ["tried", "helped", "solved"].includes(mark) && Number.isFinite(time),
  attempt: ({ puzzle, request }) => isText(puzzle) && request?.constructor === Object,
  game: ({ id, record, entered }, name) =>
    Number.isInteger(id) && String(id) === name && isText(record) && (!entered || isText(entered.move)),
  exercise: ({ exercise, answered }) => isText(exercise) && Number.isFinite(answered),
  file: ({ id, name, games }, key) =>
    String(id) === key && isText(name) && Array.isArray(games) && games.every(Boolean),
  result: ({ games, wins, points }) => [games, wins, points].every(Number.isFinite),
};

/** Whether it is an entry that this release knows, and is not damaged. @param {string} key @param {unknown} value */
export function isSound(key, value) {
  const [kind, name = ""] = key.split("/");
  return value !== null && value !== undefined && Object.hasOwn(SHAPES, kind) && SHAPES[kind](value, name);
}

/** @param {string} key */
const soundValue = (key) => (isSound(key, values.get(key)) ? values.get(key) : undefined);

/** @template {keyof Kinds} Kind @param {Kind} kind @param {string | number | null} name @returns {Kinds[Kind] | undefined} */
export const stored = (kind, name) => soundValue(`${kind}/${name}`);

/** @template {keyof Kinds} Kind @param {Kind} kind @returns {[string, Kinds[Kind]][]} with their names */
export const allStored = (kind) =>
  [...values]
    .filter(([key, value]) => key.startsWith(`${kind}/`) && isSound(key, value))
    .map(([key, value]) => [key.slice(kind.length + 1), value]);

/** @template {keyof Kinds} Kind @param {Kind} kind @param {string | number} name @param {Kinds[Kind] | undefined} value */
export const keep = (kind, name, value) => update([], () => ({ [`${kind}/${name}`]: value }));

/** What the person has chosen, or else `usual`. @template {keyof Settings} Name @param {Name} name @returns {Settings[Name]} */
export const setting = (name, usual = DEFAULTS[name]) => soundValue(`setting/${name}`) ?? usual;

/** @param {Partial<Settings>} changes */
export function choose(changes) {
  const known = Object.entries(changes).map(([name, value]) => [`setting/${name}`, value]);
  update([], () => Object.fromEntries(known.filter(([key, value]) => isSound(String(key), value))));
}

/** @returns {GameRules} */
export const chosenRules = () => ({
  rules: setting("rules"),
  ban: setting("ban"),
  bidding: setting("bidding"),
  doubling: setting("doubling"),
  super_double: setting("doubling") && setting("super_double"),
  shuffle: setting("shuffle"),
});

/** @type {Result} */
export const NO_RESULT = { games: 0, wins: 0, points: 0 };

/** A deal counts once, in however many tabs and copies it is finished. @param {string} record */
export function resultKey(record) {
  try {
    return `result/${JSON.parse(record.trim()).hands.join("-")}`;
  } catch {
    return "result/unreadable";
  }
}

let hasAsked = false;

/** A browser may ask the person, so this waits until there is something worth keeping. */
export function askToPersist() {
  if (!hasAsked) navigator.storage?.persist?.().catch(() => {});
  hasAsked = true;
}
