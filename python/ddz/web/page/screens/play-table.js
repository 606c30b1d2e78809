import { button, iconButton, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { figures } from "../components/figures.js";
import { gameBoard } from "../components/game-board.js";
import { gameHistory } from "../components/game-history.js";
import { hand } from "../components/hand.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { saveButton } from "../components/open-game.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { status, trouble } from "../components/status.js";
import { go, link } from "../lib/address.js";
import { Task } from "../lib/api.js";
import { Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { addGame, updateGame } from "../lib/games.js";
import { around, signed, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { redraw, shortcut } from "../lib/redraw.js";
import { stored } from "../lib/store.js";

/** @import {SavedGame} from "../lib/store.js" */
/** @import {Game, Move, Table} from "../lib/types.js" */

const PAUSE_MS = 650; // before each of the bots' moves is shown

export const dealing = new Task();
const moving = new Task();
const picks = new Picks();

/** @type {{game: Game, step: number, hint?: Move} | null} */
let current = null;
let opened = ""; // the record that was last asked for
let refused = "";
let timer = 0;

/** The record is kept at once, and the bots' moves are then shown one by one. @param {number} id @param {Game} game */
function show(id, game) {
  const { scores, seat } = game.tables[game.tables.length - 1];
  updateGame(id, game.record, scores?.[seat] ?? null);
  opened = game.record;
  const shown = { game, step: matchMedia("(prefers-reduced-motion)").matches ? game.tables.length - 1 : 0 };
  current = shown;
  clearInterval(timer);
  timer = setInterval(() => {
    if (shown.step === game.tables.length - 1) return clearInterval(timer);
    shown.step += 1;
    redraw();
  }, PAUSE_MS);
}

export function deal() {
  dealing.run("game/deal", { ...stored.rules, level: stored.level }, (game) => {
    const id = addGame(game.record, "play");
    show(id, game);
    go(link("play", { game: id }));
  });
}

export function seriesFigures() {
  const { games, wins, points } = stored.series;
  return figures([
    [t("Points"), signed(points)],
    [t("Games"), games],
    [t("Wins"), wins],
  ]);
}

/** @param {SavedGame} saved */
export function table({ id, record }) {
  const lobby = () => go(link("play", {}));
  if (opened !== record) {
    [opened, current] = [record, null];
    moving.run("game/turn", { record }, (game) => show(id, game));
  }
  if (!current)
    return layout({
      side: trouble(moving),
      actions: moving.error && button(t("New game"), lobby, { class: "primary" }),
    });
  const shown = current;
  const { game, step, hint } = shown;
  const seen = game.tables[step];
  const isOurTurn = seen.turn === seen.seat && !seen.scores;
  picks.of(seen.hand, id);
  if (moving.error && refused !== picks.cards) moving.clear();
  refused = picks.cards;

  const make = (/** @type {string} */ move) =>
    moving.run("game/turn", { record, move }, (next) => {
      picks.cards = "";
      show(id, next);
    });
  const askHint = () =>
    moving.run("game/hint", { record }, (move) => {
      picks.cards = move.cards;
      shown.hint = move;
    });
  if (isOurTurn) shortcut("H", askHint);
  const review = () => go(link("review", { game: id }));
  const turnButtons = isOurTurn
    ? playButtons({ legal: seen.legal, cards: picks.cards, make, suggested: hint?.cards ? null : hint })
    : button(t("Play cards"), null, { class: "primary" });
  const ownHand = seen.scores
    ? seen.hand && fan(seen.hand)
    : hand(picks, t("Your hand"), isOurTurn && seen.phase === "playing" ? seen.legal : []);
  const isShowing = step < game.tables.length - 1;

  return layout({
    board: gameBoard(seen, ownHand, "tall"),
    dock: trouble(moving) ?? trouble(dealing) ?? prompt(seen, hint),
    actions: seen.scores
      ? [
          button(t("Deal again"), deal, { class: "wide" }),
          seen.landlord !== null && button(t("Review the game"), review, { class: "primary" }),
        ]
      : [iconButton("hint", t("Hint"), isOurTurn && askHint), turnButtons],
    side: [
      seen.scores &&
        panel(
          t("Scores"),
          figures(seatNames(3, seen.seat).map((name, seat) => [name, signed(seen.scores?.[seat] ?? 0)])),
        ),
      panel(
        t("Your games"),
        !(isShowing && game.tables[game.tables.length - 1].scores) && seriesFigures(),
        h("div.tools", null, saveButton(record), toolButton("add", t("New game"), lobby)),
        h("p.muted", null, t("Bots of level {level}", { level: game.level.slice(-1) })),
        rulesSummary(game),
      ),
      gameHistory(seen),
      keysHelp(),
    ],
  });
}

/** @param {Table} table @param {Move | undefined} hint */
function prompt({ scores, seat, turn, phase, legal, history, redeals, bid, bombs, spring }, hint) {
  if (scores) {
    const points = signed(scores[seat]);
    const detail = [t("Bid: {bid} · bombs: {bombs}", { bid, bombs }), spring && ` · ${t("a spring")}`];
    if (!scores[seat]) return status("unknown", t("All passed, so nobody scores"));
    return scores[seat] > 0
      ? status("win", t("You have won: {points}", { points }), detail)
      : status("loss", t("You have lost: {points}", { points }), detail);
  }
  const note =
    redeals && history.length < 3 && phase === "bidding" ? t("All passed, so the cards were dealt again") : "";
  if (turn !== seat) return status("turn", t("The bots are moving…"), note);
  if (hint) return status("hint", around(t("Hint: {move}"), written(hint)));
  if (phase !== "playing")
    return status("turn", phase === "bidding" ? t("Do you want to be the landlord?") : t("Do you double?"), note);
  const canPass = legal.some((move) => move.kind === "pass");
  return status("turn", !canPass ? t("Your lead") : legal.length > 1 ? t("Your turn") : t("You can't beat that"));
}
