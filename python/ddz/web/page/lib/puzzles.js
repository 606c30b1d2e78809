// A puzzle's id is its level and number, as "3-12", or its day, as "day-2026-12-25". The id gives the seed.

import { ask } from "./api.js";
import { update } from "./database.js";
import { allStored, askToPersist, keep, stored } from "./store.js";

/** @import {Mark} from "./store.js" */

export const LEVELS = [1, 2, 3, 4, 5];
const CARDS = [6, 8, 10, 11, 12]; // by level
const DAILY_LEVEL = 3;
const DAY_MS = 86_400_000;

/** @param {string} id */
export function requestFor(id) {
  const found = /^(?:([1-5])-(\d{1,7})|day-(\d{4}-\d\d-\d\d))$/.exec(id);
  if (!found) return null;
  const level = Number(found[1] ?? DAILY_LEVEL);
  return { level, cards: CARDS[level - 1], seed: Number(found[2] ?? found[3].replaceAll("-", "")), rules: "standard" };
}

/** By the calendar where the person is. */
export function todaysPuzzle(daysAgo = 0) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000 - daysAgo * DAY_MS);
  return `day-${day.toISOString().slice(0, 10)}`;
}

/** @param {string} id */
export const markOf = (id) => stored("puzzle", id)?.mark;

/** @param {string} id */
export const isDone = (id) => markOf(id) === "solved" || markOf(id) === "helped";

/** Those of a level, or of "day", in the order in which they were first tried. @param {string} group */
export const marksOf = (group) =>
  allStored("puzzle")
    .filter(([id]) => id.startsWith(`${group}-`))
    .sort(([, one], [, other]) => one.time - other.time)
    .map(([id, { mark }]) => ({ id, mark }));

/** A puzzle that is done keeps its mark. @param {string} id @param {Mark} mark */
export function record(id, mark) {
  if (isDone(id) || markOf(id) === mark) return;
  const [key, now] = [`puzzle/${id}`, Date.now()];
  update([key], ({ [key]: found }) =>
    found && found.mark !== "tried" ? {} : { [key]: { mark, time: found?.time ?? now } },
  );
  askToPersist();
}

/** It is kept until it has been judged, wherever the person has gone by then. @param {string} puzzle @param {object} request */
export function attempt(puzzle, request) {
  keep("attempt", `${puzzle} ${Date.now()}`, { puzzle, wasTried: Boolean(markOf(puzzle)), request });
}

/** For every draw. */
export function checkAttempts() {
  for (const [name, { puzzle, wasTried, request }] of allStored("attempt")) {
    const { answer, fault } = ask("puzzle/attempt", request);
    if (answer && answer.outcome !== "win") record(puzzle, "tried");
    else if (answer && answer.line.winner !== null) record(puzzle, wasTried ? "helped" : "solved");
    if (answer || fault) keep("attempt", name, undefined);
  }
}

/** The first that isn't done, after the one that is being left. @param {number} level @param {string} [after] */
export function nextPuzzle(level, after = "") {
  let number = after.startsWith(`${level}-`) ? Number(after.slice(2)) + 1 : 1;
  while (isDone(`${level}-${number}`)) number += 1;
  return `${level}-${number}`;
}

/** Daily puzzles solved in a row, up to today or yesterday. */
export function streak() {
  const first = isDone(todaysPuzzle()) ? 0 : 1;
  let days = 0;
  while (isDone(todaysPuzzle(first + days))) days += 1;
  return days;
}
