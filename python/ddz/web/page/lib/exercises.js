// The marked moves of reviews, kept to be practised. The engine judges an answer, and says when each comes back.

import { go, link } from "./address.js";
import { ask, foresee, recall } from "./api.js";
import { update } from "./database.js";
import { today } from "./puzzles.js";
import { allStored, askToPersist } from "./store.js";

/** @import {Exercise} from "./types.js" */

/** One after another. @param {string[]} ids */
export const practise = ([exercise, ...queue]) => go(link("practice", { exercise, queue }));

/** One that is there already keeps its schedule. @param {Exercise[]} exercises */
export function addExercises(exercises) {
  const entries = exercises.map(({ id, exercise }) => ({ key: `exercise/${id}`, value: { exercise, answered: 0 } }));
  update(
    entries.map(({ key }) => key),
    (found) => Object.fromEntries(entries.map(({ key, value }) => [key, found[key] ?? value])),
  );
  askToPersist();
}

/** A first answer. It is kept until it has been judged, wherever the person has gone by then. @param {string} id @param {string} move */
export function enterAnswer(id, move) {
  const [key, entered] = [`exercise/${id}`, { move, today: today() }];
  update([key], ({ [key]: found }) => (found && !found.entered ? { [key]: { ...found, entered } } : {}));
}

/** For every draw. */
export function checkAnswers() {
  for (const [id, { exercise, entered }] of allStored("exercise")) {
    if (!entered) continue;
    const { answer, fault } = ask("exercise/attempt", { exercise, ...entered });
    if (!answer && !fault) continue;
    const [key, answered] = [`exercise/${id}`, Date.now()];
    if (answer) {
      const posed = recall("exercise", { exercise })?.answer; // only its schedule has changed
      if (posed) foresee("exercise", { exercise: answer.exercise }, posed);
      foresee("exercise/attempt", { exercise: answer.exercise, ...entered }, answer);
    }
    update([key], (found) => {
      if (found[key]?.exercise !== exercise || found[key].entered?.move !== entered.move) return {};
      return { [key]: answer ? { exercise: answer.exercise, answered } : { exercise, answered: found[key].answered } };
    });
  }
}

/** For a draw: which exercises are due, and which ideas are missed, in those and in puzzles. */
export function askPlan() {
  const exercises = allStored("exercise").map(([, { exercise }]) => exercise);
  const puzzles = allStored("puzzle").flatMap(([, { mark, ideas }]) =>
    ideas ? [{ ideas, is_right: mark === "solved" }] : [],
  );
  return ask("practice", { exercises: exercises.sort(), puzzles, today: today() });
}

/** For a draw. It asks nothing of the engine for one who has kept no mistake. */
export const dueExercises = () => (allStored("exercise").length ? (askPlan().answer?.due ?? []) : []);
