// What a review leads with, for one seat.

import { button } from "../components/button.js";
import { choice } from "../components/choice.js";
import { figures } from "../components/figures.js";
import { icon } from "../components/icon.js";
import { multiplier } from "../components/scores.js";
import { status } from "../components/status.js";
import { h } from "../lib/dom.js";
import { addExercises, practise } from "../lib/exercises.js";
import { number, signed, t } from "../lib/i18n.js";
import { bidRow, fromItsSeat, moveHead } from "./review-marks.js";

/** @import {Reviewing} from "./review.js" */

/** @param {number | null} accuracy */
export const accuracyText = (accuracy) => (accuracy === null ? "–" : number(Math.round(accuracy)));

/** @param {Reviewing} reviewing @param {(seat: number) => void} chooseSeat */
export function summary(reviewing, chooseSeat) {
  const { review, you, names, show } = reviewing;
  const { could_win, costliest, marked_bids } = review.summaries[you];
  const seats = names.map((name, seat) => /** @type {[number, string]} */ ([seat, name]));
  const rows = [
    ...costliest.map((index) =>
      h(
        "li",
        { key: index },
        moveHead(reviewing, index, () => show(index + 1)),
        h("div.details", null, fromItsSeat(review.moves[index])),
      ),
    ),
    ...marked_bids.map((index) => bidRow(review.bids[index], names)),
  ];
  const isWhole = review.moves.every((move) => move.seat !== you || move.is_forced || move.chance_lost !== null);
  const winnable =
    could_win === null
      ? t("Whether this deal could be won is not proved.")
      : could_win
        ? t("With all cards open, this deal could be won against any defence.")
        : t("With all cards open, this deal could not be won against best play.");
  return h(
    "section.panel.summary",
    { "aria-label": t("Summary") },
    result(reviewing),
    h("p", null, winnable),
    rows.length > 0
      ? [h("h2", null, t("The costliest moves")), h("ul.mistakes", null, rows), practiceButton(reviewing)]
      : h("p", null, isWhole ? t("From this seat, no move was clearly a mistake.") : t("Not every move was judged.")),
    h("h2", null, t("Accuracy, out of 100")),
    figures(names.map((name, seat) => [name, accuracyText(review.accuracy[seat])])),
    choice(t("Summary for"), seats, you, chooseSeat),
  );
}

/** @param {Reviewing} reviewing */
function result({ review, you, isYours, names }) {
  const { has_won, score } = review.summaries[you];
  if (score === null) return status("unknown", t("The game is not over"), names[you]);
  const fields = { points: signed(score), who: names[you] };
  const headline = isYours
    ? has_won
      ? t("You have won: {points}", fields)
      : t("You have lost: {points}", fields)
    : has_won
      ? t("{who}: a win, {points}", fields)
      : t("{who}: a loss, {points}", fields);
  return status(has_won ? "win" : "loss", headline, multiplier(review.stake));
}

/** Keeps the seat's marked moves, and sets the first. @param {Reviewing} reviewing */
export function practiceButton({ review, you }) {
  const exercises = review.exercises.filter((each) => each.seat === you);
  function start() {
    addExercises(exercises);
    practise(exercises.map((each) => each.id));
  }
  const label = [icon("restart"), t("Practise: {count}", { count: exercises.length })];
  return exercises.length > 0 && button(label, start, { class: "tool practise" });
}
