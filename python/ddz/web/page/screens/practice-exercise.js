// One of the person's own marked moves, to be made again from the same seat.

import { button, iconButton, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { checking } from "../components/entered.js";
import { gameBoard } from "../components/game-board.js";
import { hand } from "../components/hand.js";
import { history } from "../components/history.js";
import { ideaOf } from "../components/ideas.js";
import { betterByChance, betterByPoints, judgementNames } from "../components/judgement.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { levels, PLAN } from "../components/levels.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { refusalNotice, status, waiting } from "../components/status.js";
import { go, link, stay } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { cardsOf, Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { check } from "../lib/entered.js";
import { enterAnswer, practise } from "../lib/exercises.js";
import { around, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { today } from "../lib/puzzles.js";
import { stored } from "../lib/store.js";
import { tableAfter } from "../lib/unchecked.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Routes} from "../lib/types.js" */

const picks = new Picks();

/** @param {Address} address */
export function exercise(address) {
  const [id, queue, move] = [address.text("exercise"), address.list("queue"), address.text("move")];
  const [isAgain, isTold] = [address.text("again") === "1", address.text("told") === "1"];
  const linkWith = (/** @type {object} */ changes) =>
    link("practice", { exercise: id, queue, again: isAgain, ...changes });
  const goOn = () => (queue.length ? practise(queue) : go(PLAN));
  const onward = button(queue.length ? t("Next mistake") : t("Done"), goOn, { class: "primary" });
  const saved = stored("exercise", id);
  const posing = saved && ask("exercise", { exercise: saved.exercise });
  if (!saved || !posing?.answer) {
    const dock = posing ? waiting(posing, t("Loading…")) : notice("bad", t("This browser doesn't have that exercise."));
    return layout({ top: levels(), board: h("div.board.blank"), dock, actions: !posing?.isPending && onward });
  }
  const { table, played } = posing.answer;
  const names = seatNames(3, table.seat);
  const checked = check(move ? [move] : [], (entered) =>
    entered.length
      ? ["exercise/attempt", { exercise: saved.exercise, move, today: today() }]
      : ["exercise", { exercise: saved.exercise }],
  );
  const verdict = checked.current && "is_right" in checked.current ? checked.current : null;
  const { refused } = checked;
  const isPlaying = !move || refused !== null;
  picks.of(table.hand, [id, move], refused ? cardsOf(move) : "");

  /** @param {string} entered @param {boolean} [told] */
  function make(entered, told) {
    if (!isAgain) enterAnswer(id, entered);
    stay(linkWith({ move: entered, told }));
  }
  /** Giving up counts as making the same move as in the game. */
  const tell = () => (isPlaying ? make(played.move, true) : stay(linkWith({ move, told: true })));

  function prompt() {
    if (refused) return refusalNotice(refused.refusal, names, () => {});
    if (verdict) return verdictOf(verdict, isTold);
    if (move) return !checked.task.refusal && waiting(checked.task, t("Thinking…"));
    return status("turn", t("Find a better move"), around(t("In the game: {move}"), written(played)));
  }
  function actions() {
    const telling = iconButton("hint", t("Show the answer"), (isPlaying || verdict !== null) && tell);
    if (isPlaying) return [telling, playButtons({ legal: table.legal, cards: picks.cards, make })];
    if (!verdict) return [telling, button(t("Play cards"), null, { class: "primary" })];
    if (verdict.is_right || isTold) return onward;
    return [telling, button(t("Try again"), () => stay(linkWith({ again: true })), { class: "primary" })];
  }
  const made = isTold ? verdict?.best.move : !isPlaying && move;
  const seen = made ? { ...tableAfter(table, [made]), turn: -1 } : table;
  const ownHand = isPlaying && table.phase === "playing" ? hand(picks, t("Your hand"), table.legal) : fan(seen.hand);

  return layout({
    rules: rulesSummary(posing.answer),
    board: gameBoard(seen, ownHand),
    dock: [checking(checked), prompt()],
    actions: actions(),
    side: [
      panel(
        t("Your mistakes"),
        h(
          "p.muted",
          null,
          t("Any move counts that the review wouldn't mark. One that you miss comes back on a later day."),
        ),
        toolButton("next", t("Skip"), goOn),
        toolButton("hint", t("Ideas and your mistakes"), () => go(PLAN)),
      ),
      table.history.length > 0 && panel(t("Moves so far"), history({ moves: table.history, names })),
      keysHelp(),
    ],
  });
}

/** @param {Routes["exercise/attempt"]} verdict @param {boolean} isTold whether the best move was asked for */
function verdictOf({ is_right, move, best, judgement, chance, best_chance, points_lost, ideas }, isTold) {
  const bestMove = around(t("Best move: {move}"), written(best));
  if (is_right) return status("win", t("Right!"), move.move === best.move ? ideaOf(ideas) : bestMove);
  if (!isTold)
    return status("loss", [written(move), `: ${judgementNames()[judgement ?? ""]}`], t("Try something else."));
  const byHowMuch = points_lost
    ? betterByPoints(best, points_lost)
    : betterByChance(best, best_chance ?? 0, chance ?? 0);
  return status("hint", bestMove, ideaOf(ideas) || byHowMuch);
}
