import { follow, link } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { dueExercises } from "../lib/exercises.js";
import { t } from "../lib/i18n.js";
import { isDone, LEVELS, nextPuzzle, todaysPuzzle } from "../lib/puzzles.js";
import { icon } from "./icon.js";

export const PLAN = link("practice", { plan: true });

/** @param {string} id of a puzzle @param {object} [fields] */
export function puzzleLink(id, fields) {
  const [idea, number] = id.split("-");
  return link("practice", { ...(id.startsWith("idea_") ? { idea, puzzle: number } : { puzzle: id }), ...fields });
}

/** The ways into practice. @param {string} [puzzle] the one that is shown */
export function levels(puzzle = "") {
  const [group] = puzzle.split("-");
  const daily = todaysPuzzle();
  const links = LEVELS.map((level) =>
    h(
      "a",
      {
        href: puzzleLink(nextPuzzle(level)),
        onclick: follow,
        "aria-label": t("Level {level}", { level }),
        "aria-current": group === String(level),
      },
      level,
    ),
  );
  const due = dueExercises().length;
  const label = t("Ideas and your mistakes") + (due ? `: ${due}` : "");
  const isCurrent = !puzzle || puzzle.startsWith("idea_");
  const plan = { href: PLAN, onclick: follow, "aria-label": label, title: label, "aria-current": isCurrent };
  return h(
    "nav.levels",
    { "aria-label": t("Puzzles") },
    h(
      "a.daily",
      { href: puzzleLink(daily), onclick: follow, "aria-current": group === "day" },
      isDone(daily) && icon("win"),
      t("Daily"),
    ),
    h("span", { "aria-hidden": true }, t("Level")),
    links,
    h("a.plan", plan, icon("hint"), due > 0 && h("b", null, due)),
  );
}
