import { button, iconButton, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { checking } from "../components/entered.js";
import { gameBoard } from "../components/game-board.js";
import { shownHands } from "../components/game-form.js";
import { gameLog } from "../components/game-log.js";
import { hand } from "../components/hand.js";
import { history } from "../components/history.js";
import { ideaOf } from "../components/ideas.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { saveButton } from "../components/open-game.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { multiplier, runningScoreFigures, scoresPanel } from "../components/scores.js";
import { refusalNotice, status, waiting } from "../components/status.js";
import { go, here, link } from "../lib/address.js";
import { ask, Task } from "../lib/api.js";
import { cardsOf, Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { addDealtGame, checkGame, copyOf, enterMove } from "../lib/games.js";
import { around, signed, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { redraw, shortcut } from "../lib/redraw.js";
import { choose, chosenRules, setting } from "../lib/store.js";
import { tableAfter } from "../lib/unchecked.js";

/** @import {SavedGame} from "../lib/store.js" */
/** @import {Game, GameTable} from "../lib/types.js" */

const PAUSE_MS = 650; // before each of the bots' moves is shown

const dealing = new Task();
const picks = new Picks();

/** @type {{id: number, game: Game, step: number} | undefined} */
let showing;
/** @type {WeakSet<Game>} */
const shownBefore = new WeakSet();
let timer = 0;

/** The state that a hint was asked for, and the cards that were raised then, which its own replace. */
let hinted = { state: "", picked: /** @type {string | null} */ (null) };

/** The bots' moves are shown one by one, though all are kept by then. @param {number} id @param {Game} game */
function show(id, game) {
  if (showing?.game === game) return;
  const last = game.tables.length - 1;
  const shown = { id, game, step: shownBefore.has(game) || matchMedia("(prefers-reduced-motion)").matches ? last : 0 };
  showing = shown;
  shownBefore.add(game);
  clearInterval(timer);
  timer = setInterval(() => {
    if (shown.step === last) return clearInterval(timer);
    shown.step += 1;
    redraw();
  }, PAUSE_MS);
}

/** The game is kept in any case, and shown if the person is still there. */
function deal() {
  const from = here();
  const shown = shownHands({ shown: setting("shown"), times: setting("times") });
  dealing.run("game/deal", { ...chosenRules(), shown, level: setting("level") }, (game) => {
    const id = addDealtGame(game);
    if (here() === from) go(link("play", { game: id }));
  });
}

/** @param {string} label @param {string} kind a class */
export const dealButton = (label, kind) => button(label, !dealing.isPending && deal, { class: kind });

export const dealingStatus = () => waiting(dealing, t("Dealing…"));

/** @param {SavedGame} saved */
export function table(saved) {
  const { id, record, entered } = saved;
  const lobby = () => go(link("play", {}));
  const checked = checkGame(saved);
  if (checked.answer) show(id, checked.answer);
  if (showing?.id !== id || checked.start.fault) {
    const actions = checked.start.refusal && button(t("New game"), lobby, { class: "primary" });
    return layout({ board: h("div.board.blank"), dock: waiting(checked.start, t("Loading…")), actions });
  }
  const { game, step } = showing;
  const { refused } = checked;
  const isCurrent = game === checked.answer; // and not what was there before another tab moved
  const isWaiting = !isCurrent || checked.unchecked.length > 0;
  const seen = tableAfter(game.tables[step], isCurrent ? checked.unchecked : []);
  const names = seatNames(3, seen.seat);
  const isOurTurn = seen.turn === seen.seat && !seen.scores && !isWaiting && step === game.tables.length - 1;
  picks.of(seen.hand, [id, refused?.move], cardsOf(refused?.move ?? ""));

  /** @param {string} move */
  function make(move) {
    if (move !== refused?.move) picks.cards = "";
    enterMove(saved, { move });
  }
  /** @param {string} rules */
  function switchTo(rules) {
    choose({ rules });
    if (entered) enterMove(saved, { ...entered, rules });
  }

  const state = JSON.stringify(saved);
  const hinting = isOurTurn && hinted.state === state ? ask("game/hint", { record }) : null;
  const hint = hinting?.answer;
  if (hint && hinted.picked === picks.cards) picks.cards = hint.cards;
  if (hint) hinted.picked = null;
  function askHint() {
    hinted = { state, picked: picks.cards };
    if (hinting?.refusal) hinting.retry?.();
  }
  if (isOurTurn) shortcut("H", askHint);

  function prompt() {
    if (hint) return status("hint", around(t("Hint: {move}"), written(hint)), ideaOf(hint.ideas));
    if (hinting) return waiting(hinting, t("Thinking…"), names);
    if (refused) return refusalNotice(refused.refusal, names, switchTo);
    return isWaiting ? !checked.task.refusal && waiting(checked.task, t("Thinking…")) : standing(seen);
  }
  const review = () => go(link("review", { game: id }));
  const turnButtons = isOurTurn
    ? playButtons({ legal: seen.legal, cards: picks.cards, make, suggested: hint?.cards ? null : hint })
    : button(t("Play cards"), null, { class: "primary" });
  const ownHand = seen.scores
    ? seen.hand && fan(seen.hand)
    : hand(picks, t("Your hand"), isOurTurn && seen.phase === "playing" ? seen.legal : []);
  const wouldTellTheEnd = !seen.scores && game.tables[game.tables.length - 1].scores;

  return layout({
    rules: rulesSummary(game),
    board: gameBoard(seen, ownHand, "tall"),
    dock: [copyNotice(id), checking(checked), (seen.scores && dealingStatus()) || prompt()],
    actions: seen.scores
      ? [
          dealButton(t("Deal again"), "wide"),
          seen.landlord !== null && button(t("Review the game"), review, { class: "primary" }),
        ]
      : [iconButton("hint", t("Hint"), isOurTurn && askHint), turnButtons],
    side: [
      seen.scores && scoresPanel(seen, seen.scores, names),
      panel(
        t("Your games"),
        !wouldTellTheEnd && runningScoreFigures(),
        h("div.tools", null, saveButton(record), toolButton("add", t("New game"), lobby)),
        h("p.muted", null, t("Bots of level {level}", { level: game.level.slice(-1) })),
      ),
      gameLog(seen),
      seen.history.length > 0 && panel(t("Moves so far"), history({ moves: seen.history, names })),
      keysHelp(),
    ],
  });
}

/** @param {number} id */
function copyNotice(id) {
  const copy = copyOf(id);
  if (!copy) return null;
  const open = button(t("Open the copy"), () => go(link("play", { game: copy.id })));
  return notice("note", t("Another tab moved first in this game. Your move is kept in a copy."), open);
}

/** @param {GameTable} table */
function standing(table) {
  const { scores, seat, turn, phase, legal, history, redeals } = table;
  if (scores) {
    const points = signed(scores[seat]);
    const detail = multiplier(table);
    if (!scores[seat]) return status("unknown", t("All passed, so nobody scores"));
    return scores[seat] > 0
      ? status("win", t("You have won: {points}", { points }), detail)
      : status("loss", t("You have lost: {points}", { points }), detail);
  }
  const note =
    redeals && history.length < 3 && phase === "bidding" ? t("All passed, so the cards were dealt again") : "";
  if (turn !== seat) return status("turn", t("The bots are moving…"), note);
  if (phase !== "playing")
    return status("turn", phase === "bidding" ? t("Do you want to be the landlord?") : t("Do you double?"), note);
  const canPass = legal.some((move) => move.kind === "pass");
  return status("turn", !canPass ? t("Your lead") : legal.length > 1 ? t("Your turn") : t("You can't beat that"));
}
