import { advisedMoves, hiddenHands } from "../components/advice.js";
import { button, iconButton, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { deck } from "../components/deck.js";
import { gameBoard } from "../components/game-board.js";
import { gameHistory } from "../components/game-history.js";
import { hand } from "../components/hand.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { share } from "../components/share.js";
import { status, trouble, waiting } from "../components/status.js";
import { go } from "../lib/address.js";
import { ask, Task } from "../lib/api.js";
import { KITTY, Picks, sorted, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { around, percent, t } from "../lib/i18n.js";
import { shortcut } from "../lib/redraw.js";

/** @import {Routes} from "../lib/types.js" */
/** @import {LinkTo, Seat} from "./advise.js" */

const picks = new Picks();
const moving = new Task();
let here = { address: "", tapped: "", refused: "" };
/** @type {{hand: string, table: Routes["view"]} | undefined} It stays on the board while the next is on its way. */
let latest;

/** @param {Seat} seat @param {LinkTo} linkTo */
export function following(seat, linkTo) {
  if (here.address !== location.hash) {
    here = { address: location.hash, tapped: "", refused: "" };
    moving.clear();
  }
  const viewing = ask("view", seat);
  if (viewing.answer) latest = { hand: seat.hand, table: viewing.answer };
  const edit = () => go(linkTo({}, "hand"));
  if (viewing.error || latest?.hand !== seat.hand) {
    return layout({
      side: trouble(viewing),
      actions: viewing.error && button(t("Correct a hand"), edit, { class: "primary" }),
    });
  }
  const { table } = latest;
  const { legal, scores, needs_kitty: needsKitty } = table;
  const isOurTurn = table.turn === table.seat && !scores && !needsKitty;
  const isTapping = needsKitty || (!isOurTurn && table.phase === "playing");
  const advising = viewing.answer && !scores && !needsKitty ? ask("advise", seat) : null;
  const advice = advising?.answer;
  const best = advice?.moves[0];
  const suggested = legal.find((move) => move.move === best?.move);

  picks.of(table.hand, table.history.length);
  const cards = isOurTurn ? picks.cards : sorted(here.tapped);
  if (moving.error && here.refused !== cards) moving.clear();
  here.refused = cards;
  /** @param {Partial<Seat>} changes */
  const change = (changes) => moving.run("view", { ...seat, ...changes }, () => go(linkTo(changes)));
  const make = (/** @type {string} */ move) => viewing.answer && change({ moves: [...seat.moves, move] });
  const undo = seat.moves.length > 0 && (() => go(linkTo({ moves: seat.moves.slice(0, -1) })));
  if (undo) shortcut("ArrowLeft", undo);
  const startNew = () => go(linkTo({ hand: "", kitty: null, landlord: null, moves: [] }, "hand"));

  function prompt() {
    if (scores)
      return scores[table.seat] > 0
        ? status("win", t("You have won"))
        : status(
            scores[table.seat] ? "loss" : "unknown",
            scores[table.seat] ? t("You have lost") : t("All passed, so nobody scores"),
          );
    const tapped = cards && written({ move: cards });
    if (needsKitty) return status("turn", t("You are the landlord. Tap the kitty."), tapped);
    if (!isOurTurn && table.phase === "bidding")
      return status(
        "turn",
        table.turn === 1 ? t("The bid of the player after you?") : t("The bid of the player before you?"),
      );
    if (!isOurTurn && table.phase === "doubling")
      return status(
        "turn",
        table.turn === 1 ? t("Does the player after you double?") : t("Does the player before you double?"),
      );
    if (!isOurTurn)
      return status(
        "turn",
        table.turn === 1 ? t("The move of the player after you?") : t("The move of the player before you?"),
        tapped,
      );
    if (!best || !suggested) return waiting(advising ?? viewing, t("Thinking…"));
    const chance = best.is_sure
      ? t("It is sure to win")
      : t("Chance to win: {chance}", { chance: percent(best.chance) });
    return status(best.is_sure ? "win" : "hint", around(t("Best move: {move}"), written(suggested)), chance);
  }
  function actions() {
    if (scores) return button(t("New game"), startNew, { class: "primary" });
    if (needsKitty) return button(t("Go on"), cards !== "" && (() => change({ kitty: cards })), { class: "primary" });
    return playButtons({ legal, cards, make, suggested, mayHaveMore: isTapping });
  }
  const tapping = { cards: here.tapped, most: needsKitty ? KITTY : table.hand_sizes[table.turn] };
  const ownHand =
    isOurTurn && table.phase === "playing" ? hand(picks, t("Your hand"), legal) : table.hand && fan(table.hand);

  return layout({
    board: gameBoard(table, ownHand),
    dock: [
      trouble(moving) ?? prompt(),
      isTapping &&
        deck({
          ...tapping,
          left: without(table.unseen, here.tapped),
          change: (tapped) => Object.assign(here, { tapped }),
        }),
    ],
    actions: [iconButton("undo", t("Undo"), undo), actions()],
    side: [
      best && panel(t("Best moves"), advisedMoves(advice.moves, legal, make)),
      advice && panel(t("What the others probably hold"), hiddenHands(advice.others)),
      h(
        "div.panel",
        null,
        h(
          "div.tools",
          null,
          toolButton("edit", t("Hand and kitty"), edit),
          share(),
          toolButton("add", t("New game"), startNew),
        ),
        rulesSummary(seat),
      ),
      gameHistory(table),
      keysHelp(),
    ],
  });
}
