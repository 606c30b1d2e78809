// A puzzle's id is its level and number, as "3-12"; its idea and number, as "idea_guard-12"; or its day, as
// "day-2026-12-25". The id gives the seed.

import { ask } from "./api.js";
import { update } from "./database.js";
import { allStored, askToPersist, keep, stored } from "./store.js";

/** @import {Mark} from "./store.js" */

export const LEVELS = [1, 2, 3, 4, 5];
const CARDS = [6, 8, 10, 11, 12]; // by level
const DAILY_LEVEL = 3;
const IDEA_CARDS = 8;
const DAY_MS = 86_400_000;

/** @param {string} id */
export function requestFor(id) {
  const [, idea, number] = /^(idea_\w+)-(\d{1,7})$/.exec(id) ?? [];
  if (idea) return { level: null, cards: IDEA_CARDS, seed: Number(number), rules: "standard", idea };
  const found = /^(?:([1-5])-(\d{1,7})|day-(\d{4}-\d\d-\d\d))$/.exec(id);
  if (!found) return null;
  const level = Number(found[1] ?? DAILY_LEVEL);
  return { level, cards: CARDS[level - 1], seed: Number(found[2] ?? found[3].replaceAll("-", "")), rules: "standard" };
}

/** By the calendar where the person is. */
export function today(daysAgo = 0) {
  const now = new Date();
  const day = new Date(now.getTime() - now.getTimezoneOffset() * 60_000 - daysAgo * DAY_MS);
  return day.toISOString().slice(0, 10);
}

export const todaysPuzzle = (daysAgo = 0) => `day-${today(daysAgo)}`;

/** @param {string} id */
export const markOf = (id) => stored("puzzle", id)?.mark;

/** @param {string} id */
export const isDone = (id) => markOf(id) === "solved" || markOf(id) === "helped";

/** Those of a level, of an idea or of "day", in the order in which they were first tried. @param {string} group */
export const marksOf = (group) =>
  allStored("puzzle")
    .filter(([id]) => id.startsWith(`${group}-`))
    .sort(([, one], [, other]) => one.time - other.time)
    .map(([id, { mark }]) => ({ id, mark }));

/** A puzzle that is done keeps its mark. @param {string} id @param {Mark} mark @param {string[]} [ideas] */
export function record(id, mark, ideas) {
  if (isDone(id) || markOf(id) === mark) return;
  const [key, now] = [`puzzle/${id}`, Date.now()];
  // Another release makes another puzzle of the same id, so the ideas are those of the one that was tried first.
  const first = { time: now, ...(ideas?.length && { ideas }) };
  update([key], ({ [key]: found }) =>
    found && found.mark !== "tried" ? {} : { [key]: { ...(found ?? first), mark } },
  );
  askToPersist();
}

/** It is kept until it has been judged, wherever the person has gone by then. @param {string} puzzle @param {string[]} ideas @param {object} request */
export function attempt(puzzle, ideas, request) {
  keep("attempt", `${puzzle} ${Date.now()}`, { puzzle, wasTried: Boolean(markOf(puzzle)), ideas, request });
}

/** For every draw. */
export function checkAttempts() {
  for (const [name, { puzzle, wasTried, ideas, request }] of allStored("attempt")) {
    const { answer, fault } = ask("puzzle/attempt", request);
    if (answer && answer.outcome !== "win") record(puzzle, "tried", ideas);
    else if (answer && answer.line.winner !== null) record(puzzle, wasTried ? "helped" : "solved", ideas);
    if (answer || fault) keep("attempt", name, undefined);
  }
}

/** The first that isn't done, after the one that is being left. @param {number | string} group a level or an idea @param {string} [after] */
export function nextPuzzle(group, after = "") {
  let number = after.startsWith(`${group}-`) ? Number(after.split("-")[1]) + 1 : 1;
  while (isDone(`${group}-${number}`)) number += 1;
  return `${group}-${number}`;
}

/** Daily puzzles solved in a row, up to today or yesterday. */
export function streak() {
  const first = isDone(todaysPuzzle()) ? 0 : 1;
  let days = 0;
  while (isDone(todaysPuzzle(first + days))) days += 1;
  return days;
}
