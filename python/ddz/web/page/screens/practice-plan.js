// What to practise: one's own mistakes that are due, and puzzles by idea, the ones that are missed first.

import { button } from "../components/button.js";
import { figures } from "../components/figures.js";
import { layout, panel } from "../components/layout.js";
import { levels, puzzleLink } from "../components/levels.js";
import { worded } from "../components/message.js";
import { notice } from "../components/notice.js";
import { waiting } from "../components/status.js";
import { follow, go } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { askPlan, practise } from "../lib/exercises.js";
import { language, t } from "../lib/i18n.js";
import { nextPuzzle } from "../lib/puzzles.js";

/** @import {Idea, Routes} from "../lib/types.js" */

export function plan() {
  const [planning, listing] = [askPlan(), ask("ideas", null)];
  const [found, ideas] = [planning.answer, listing.answer?.ideas];
  if (!found || !ideas) {
    const dock = waiting(found ? listing : planning, t("Loading…"));
    return layout({ top: levels(), board: h("div.board.blank"), dock });
  }
  const missed = found.missed.flatMap((each) => {
    const idea = ideas.find(({ name }) => name === each.idea);
    return idea ? [{ ...each, ...idea }] : [];
  });
  const missedRows = missed.map((each) =>
    ideaRow(each, t("missed {failures} of {tries}", { failures: each.failures, tries: each.tries })),
  );
  const rows = ideas.map((each) => ideaRow(each));
  return layout({
    top: levels(),
    board: [
      panel(t("Your mistakes"), mistakes(found)),
      missed.length > 0 && panel(t("Ideas that you miss"), h("ul.games", null, missedRows)),
    ],
    actions: found.due.length
      ? button(t("Practise: {count}", { count: found.due.length }), () => practise(found.due), { class: "primary" })
      : button(t("Next puzzle"), () => go(puzzleLink(nextPuzzle(missed[0]?.name ?? 1))), { class: "primary" }),
    side: panel(t("Puzzles by idea"), h("ul.games", null, rows)),
  });
}

/** @param {Routes["practice"]} plan */
function mistakes({ due, waiting, done, next_due, unreadable }) {
  const damaged = unreadable > 0 && notice("bad", t("Can't be read: {count}", { count: unreadable }));
  if (!due.length && !waiting && !done)
    return [h("p", null, t("Review one of your games, and tap Practise there to keep its marked moves.")), damaged];
  const date =
    next_due && new Date(`${next_due}T12:00`).toLocaleDateString(language, { month: "long", day: "numeric" });
  return [
    figures([
      [t("Due now"), due.length],
      [t("For later"), waiting],
      [t("Learnt"), done],
    ]),
    date && h("p.muted", null, t("The next one comes back on {date}.", { date })),
    damaged,
  ];
}

/** @param {Idea} idea @param {string} [detail] */
function ideaRow({ name, title }, detail) {
  const words = [h("span", null, worded(title)), " ", detail && h("b.loss", null, detail)];
  const opening = { href: puzzleLink(nextPuzzle(name)), onclick: follow };
  return h("li", { key: name }, h("a", opening, words));
}
