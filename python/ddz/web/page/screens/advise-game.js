import { advisedMoves, hiddenHands } from "../components/advice.js";
import { button, toolButton } from "../components/button.js";
import { fan } from "../components/card.js";
import { deck } from "../components/deck.js";
import { moveControls } from "../components/entered.js";
import { gameBoard } from "../components/game-board.js";
import { gameLog } from "../components/game-log.js";
import { hand } from "../components/hand.js";
import { ideaOf } from "../components/ideas.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { multiplier, scoresPanel } from "../components/scores.js";
import { share } from "../components/share.js";
import { refusalNotice, status, waiting } from "../components/status.js";
import { Address, go, goCorrected, whileHere } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { cardsOf, KITTY, Picks, sorted, without } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { bare, draftOf, enter, enteredIn } from "../lib/entered.js";
import { around, percent, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { choose } from "../lib/store.js";
import { blank, checkSeat, movesOnTable, startOf, tableOf, withKitty } from "./advise-table.js";

/** @import {Query} from "../lib/api.js" */
/** @import {Move, Routes, Table} from "../lib/types.js" */
/** @import {LinkTo, Seat} from "./advise.js" */

const picks = new Picks();
/** Another player's cards, or the kitty, as they are taken from the deck. */
const tapped = whileHere(() => ({ cards: draftOf(enteredIn(new Address())) }));

/** @param {Seat} seat @param {LinkTo} linkTo */
export function following(seat, linkTo) {
  const { moves, next } = seat;
  const names = seatNames(3, 0);
  const rules = rulesSummary(seat);
  const edit = () => go(linkTo({}, "hand"));
  const startNew = () => go(linkTo({ ...blank(), landlord: null }, "hand"));
  /** @param {string} name */
  function switchTo(name) {
    choose({ rules: name });
    goCorrected(linkTo({ rules: name }));
  }
  const checked = checkSeat(seat);
  if (checked.start.fault) {
    const actions = button(seat.table ? t("Correct the table") : t("Correct a hand"), edit, { class: "primary" });
    return layout({ rules, side: refusalNotice(checked.start.fault, names, switchTo), actions });
  }
  const { current } = checked;
  const needsKitty = current?.needs_kitty || checked.refused?.refusal.reason === "kitty_needed";
  const controls = moveControls({
    entered: seat,
    checked: needsKitty ? { ...checked, refused: null } : checked,
    names,
    linkTo: (entered) => linkTo(withKitty(seat, entered)),
    switchTo,
  });
  const table = current && !needsKitty ? current : tableOf(seat, moves);
  const { phase, scores } = table;
  // Only the engine knows when the bidding ends, and who moves then.
  const isTurnKnown = phase === "playing" || Boolean(current) || !moves.length;
  const isOurTurn = isTurnKnown && table.turn === table.seat && !scores && !needsKitty;
  const isTapping = needsKitty || (!isOurTurn && phase === "playing");
  const legal = current ? current.legal : wordsOf(phase, seat);
  const advising = current && !scores && !needsKitty ? ask("advise", { ...startOf(seat), moves }) : null;
  const advice = advising?.answer;
  const suggested = legal.find((move) => move.move === advice?.moves[0]?.move);

  picks.of(table.hand, [moves.length, seat.mend], isOurTurn ? draftOf(seat) : "");
  const cards = isOurTurn ? picks.cards : sorted(tapped().cards);
  /** Plays that wait for the bids that come before them stay. @param {string} move */
  function make(move) {
    const arePlaysNext = phase !== "playing" && !seat.mend && cardsOf(next[0] ?? "") !== "";
    go(linkTo(withKitty(seat, arePlaysNext ? { moves: [...moves, move], next, mend: "" } : enter(seat, move))));
  }

  function prompt() {
    if (scores) return result(table, scores[table.seat]);
    if (needsKitty) {
      const mayBeAnothers = seat.shown.some((each) => each !== table.seat); // a shown hand takes it in, too
      const asking = mayBeAnothers ? t("Tap the kitty.") : t("You are the landlord. Tap the kitty.");
      return status("turn", asking, cards && written({ move: cards }));
    }
    if (checked.refused && !cards) return null;
    if (!isTurnKnown) return status("turn", t("What was said next?"));
    if (!isOurTurn) return status("turn", questionOf(table), cards && written({ move: cards }));
    if (!advising) return status("turn", t("Your turn"));
    return suggested ? adviceOf(advising, suggested) : waiting(advising, t("Thinking…"), names);
  }
  function actions() {
    if (scores) return button(t("New game"), startNew, { class: "primary" });
    if (needsKitty) {
      const isWhole = cards.length === KITTY;
      return button(t("Go on"), isWhole && (() => go(linkTo({ kitty: cards }))), { class: "primary" });
    }
    return playButtons({ legal, cards, make, suggested, mayHaveMore: isTapping });
  }
  const tapping = {
    cards: tapped().cards,
    most: needsKitty ? KITTY : table.hand_sizes[table.turn],
    left: without(needsKitty ? without(table.unseen, table.known.join("")) : mayHold(table), tapped().cards),
    change: (/** @type {string} */ taken) => Object.assign(tapped(), { cards: taken }),
  };
  const ownHand = isOurTurn && phase === "playing" ? hand(picks, t("Your hand"), legal) : table.hand && fan(table.hand);
  const isCounted = phase === "playing" || scores || !moves.some(cardsOf);
  const tools = [
    toolButton("edit", seat.table ? t("Correct the table") : t("Hand and kitty"), edit),
    share(),
    toolButton("add", t("New game"), startNew),
  ];

  return layout({
    rules,
    board: isCounted
      ? gameBoard(isTurnKnown && !needsKitty ? table : { ...table, turn: -1 }, ownHand)
      : h("div.board.blank"),
    dock: [controls.dock, prompt()],
    deck: isTapping && deck(tapping),
    actions: [controls.buttons, actions()],
    side: [
      controls.misfits,
      scores && table.has_history && scoresPanel(table, scores, names),
      isOurTurn && advice?.is_cut_short && notice("note", t("The search for a sure win reached its limit.")),
      suggested && advice && panel(t("Best moves"), advisedMoves(advice.moves, legal, make, table.has_history)),
      advice && panel(t("What the others probably hold"), hiddenHands(advice.others)),
      h("div.panel", null, h("div.tools", null, tools)),
      gameLog(table),
      controls.movesPanel(tableOf(seat, [...moves, ...next.map(bare)]).history.slice(movesOnTable(seat).length)),
      keysHelp(),
    ],
  });
}

/** The cards that the other player who is to move may have. @param {Table} table */
function mayHold({ unseen, known, turn, hand_sizes }) {
  const isAllKnown = known[turn]?.length === hand_sizes[turn];
  return isAllKnown ? known[turn] : without(unseen, known.filter((_, seat) => seat !== turn).join(""));
}

/** All that may be said, to enter before the engine has told which are legal. @param {string} phase @param {Seat} seat */
function wordsOf(phase, { bidding, super_double }) {
  if (phase === "playing") return [];
  const doubles = super_double ? ["double", "super double"] : ["double"];
  const bids = phase === "doubling" ? doubles : bidding === "rob" ? ["call", "rob"] : ["bid 1", "bid 2", "bid 3"];
  return ["pass", ...bids].map((move) => /** @type {Move} */ ({ move, cards: "", kind: move.split(" ")[0] }));
}

/** @param {Table} table @param {number} score */
function result(table, score) {
  if (!score) return status("unknown", t("All passed, so nobody scores"));
  const detail = table.has_history && multiplier(table);
  return score > 0 ? status("win", t("You have won"), detail) : status("loss", t("You have lost"), detail);
}

/** @param {Table} table at another player's turn */
function questionOf({ phase, turn }) {
  if (phase === "bidding")
    return turn === 1 ? t("The bid of the player after you?") : t("The bid of the player before you?");
  if (phase === "doubling")
    return turn === 1 ? t("Does the player after you double?") : t("Does the player before you double?");
  return turn === 1 ? t("The move of the player after you?") : t("The move of the player before you?");
}

/** @param {Query<Routes["advise"]>} advising @param {Move} suggested */
function adviceOf({ answer }, suggested) {
  const best = answer?.moves[0];
  const chance = best?.is_sure
    ? t("It is sure to win")
    : t("Chance to win: {chance}", { chance: percent(best?.chance ?? 0) });
  return status(best?.is_sure ? "win" : "hint", around(t("Best move: {move}"), written(suggested)), [
    h("span.brief", null, ideaOf(best?.ideas)),
    chance,
  ]);
}
