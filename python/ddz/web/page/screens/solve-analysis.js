import { button, iconButton, toolButton } from "../components/button.js";
import { toggle } from "../components/choice.js";
import { history } from "../components/history.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { moveList } from "../components/move-list.js";
import { notice } from "../components/notice.js";
import { openBoard } from "../components/open-board.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { share } from "../components/share.js";
import { status, trouble, waiting } from "../components/status.js";
import { go, stay } from "../lib/address.js";
import { ask, Task } from "../lib/api.js";
import { emptied, Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { around, capitalized, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { shortcut } from "../lib/redraw.js";
import { blunder, whyPanel } from "./solve-why.js";

/** @import {Query} from "../lib/api.js" */
/** @import {Hint, Line, Move, Routes} from "../lib/types.js" */
/** @import {Level, LinkTo} from "./solve.js" */

const picks = new Picks();
const refusing = new Task();
let refused = "";

/** What holds only until the address changes. */
const passing = () => ({
  address: location.hash,
  notes: /** @type {string[]} */ ([]),
  why: /** @type {Move | null} */ (null),
  timeLimit: /** @type {number | undefined} */ (undefined),
});
let here = passing();

/** @type {Routes["line"] | undefined} It stays on the board while the next is on its way. */
let shown;

/** Notes on how the position that is now shown was arrived at. @param {string[]} notes */
export function tell(notes) {
  here = { ...passing(), notes };
}

/** @param {Level} level @param {LinkTo} linkTo */
export function analysis(level, linkTo) {
  const { start, moves, seat: you, bestScore } = level;
  if (here.address !== location.hash) {
    here = passing();
    refusing.clear();
  }
  const following = ask("line", { position: start, moves });
  const edit = () => go(linkTo({ edit: you }));
  if (following.error)
    return layout({ side: trouble(following), actions: button(t("Correct a hand"), edit, { class: "primary" }) });
  shown = following.answer ?? (String(shown?.start.hands) === String(start.hands) ? shown : undefined);
  const line = shown ?? { start, position: start, moves: [], legal: [], winner: null, sides: [], notes: [] };
  const { position, legal, sides } = line;
  const names = seatNames(start.hands.length, you);
  const isOurs = sides[position.turn] === sides[you];

  const question = { best_score: bestScore, time_limit: here.timeLimit };
  const verdict = following.answer && line.winner === null ? ask("hint", { position, ...question }) : null;
  const solving = verdict?.answer?.best ? ask("solve", { ...position, all: true, ...question }) : null;
  const hinted = verdict?.answer;
  const isSlow = solving?.progress || solving?.isCancelled;
  const solved = solving?.answer?.moves ?? (isSlow && hinted?.best ? [{ ...hinted, move: hinted.best.move }] : []);

  const goTo = (/** @type {string[]} */ made) => go(linkTo({ moves: made }));
  const undo = moves.length > 0 && (() => goTo(moves.slice(0, -1)));
  if (undo) shortcut("ArrowLeft", undo);
  /** @param {string} move */
  function make(move) {
    if (!following.answer) return;
    if (legal.some((each) => each.move === move)) goTo([...moves, move]);
    else refusing.run("explain", { position, move }, (why) => goTo([...moves, why.move.move]));
  }
  /** @param {Move} move */
  function askWhy(move) {
    picks.cards = move.cards;
    here.why = move;
  }

  picks.of(position.hands[position.turn], line.moves.length);
  if (here.why && here.why.cards !== picks.cards) here.why = null;
  if (refusing.error && refused !== picks.cards) refusing.clear();
  refused = picks.cards;
  const best = isOurs ? verdict?.answer?.best : null;
  const picked = here.why ?? legal.find((move) => move.cards && move.cards === picks.cards);
  const pickedOutcome = solved.find((each) => each.move === picked?.move)?.outcome;
  const subject = picked ?? (verdict?.answer?.outcome === "win" ? best : null);
  const whyButton =
    subject &&
    !here.why &&
    button(pickedOutcome === "loss" ? t("Why not this?") : t("Why?"), () => askWhy(subject), { key: "why" });
  const isLost = verdict?.answer?.outcome === (isOurs ? "loss" : "win");
  const isCutShort = verdict?.answer?.outcome === "unknown" || solved.some((each) => each.outcome === "unknown");
  const longer = isCutShort && searchLonger();

  // The blue button plays the raised cards, so the words above it mustn't promise a win that they throw away.
  const warning =
    picked &&
    best &&
    hinted?.outcome === "win" &&
    pickedOutcome === "loss" &&
    status("loss", around(t("{move} loses"), written(picked)), around(t("Best move: {move}"), written(best)));

  return layout({
    board: openBoard({ position, moves: line.moves, names, you, picks, legal }),
    dock:
      trouble(refusing) ??
      h(
        "div.verdict",
        null,
        warning || verdictOf(line, verdict, following, you, bestScore),
        whyButton || (!hinted?.best && longer),
      ),
    actions: [
      iconButton("undo", t("Undo"), undo),
      line.winner === null
        ? playButtons({ legal, cards: picks.cards, make, suggested: here.why ?? best })
        : button(t("New position"), () => startNew(level, linkTo), { class: "primary" }),
    ],
    side: [
      here.notes.map((note) => notice("note", note)),
      line.notes.map((note) =>
        notice(
          "note",
          capitalized(note.message),
          button(t("Use standard"), () => go(linkTo({ start: { ...start, rules: "standard" }, moves: [] }))),
        ),
      ),
      isCutShort && hinted?.best && notice("note", t("The time ran out before every move was solved."), longer),
      here.why
        ? whyPanel(line, here.why, names, goTo, here.timeLimit)
        : isLost && undo && blunder(level, line, names, goTo),
      legal.length > 0 &&
        panel(
          position.turn === you ? t("Your moves") : t("{who}: moves", { who: names[position.turn] }),
          solving && trouble(solving, t("Solving every move…")),
          moveList({
            legal,
            solved,
            chosen: picked?.move,
            asksWhy: isOurs,
            choose: (move, outcome) => (isOurs && outcome === "loss" ? askWhy(move) : make(move.move)),
          }),
        ),
      tools(level, linkTo),
      line.moves.length > 0 &&
        panel(
          t("Moves so far"),
          history({ moves: line.moves, names, made: moves.length, show: (made) => goTo(moves.slice(0, made)) }),
        ),
      keysHelp(),
    ],
  });
}

/** The same seats and rules, with no cards. @param {Level} level @param {LinkTo} linkTo */
function startNew({ start, seat }, linkTo) {
  go(linkTo({ start: emptied(start), moves: [], edit: seat }));
}

/** @param {Level} level @param {LinkTo} linkTo */
function tools(level, linkTo) {
  const { start, moves, seat, bestScore } = level;
  return h(
    "div.panel",
    null,
    toggle(t("Play for the best score"), bestScore, (checked) => stay(linkTo({ bestScore: checked }))),
    h(
      "div.tools",
      null,
      toolButton("edit", t("Correct a hand"), () => go(linkTo({ edit: seat }))),
      toolButton("restart", t("From the start"), moves.length > 0 && (() => go(linkTo({ moves: [] })))),
      share(),
      toolButton("add", t("New position"), () => startNew(level, linkTo)),
    ),
    rulesSummary(start),
  );
}

/** A button, if the server allows more time than the search had. */
function searchLonger() {
  const limits = ask("limits", null).answer;
  if (!limits || limits.time_limit <= (here.timeLimit ?? limits.default_time_limit)) return null;
  return button(t("Search longer"), () => Object.assign(here, { timeLimit: limits.time_limit }));
}

/** @param {Line} line @param {Query<Hint> | null} verdict @param {Task} following @param {number} you @param {boolean} bestScore */
function verdictOf({ position, winner, sides }, verdict, following, you, bestScore) {
  if (winner !== null)
    return sides[winner] === sides[you] ? status("win", t("You have won")) : status("loss", t("You have lost"));
  if (!verdict?.answer) return waiting(verdict ?? following, t("Solving…"));
  const { outcome, best, doublings } = verdict.answer;
  if (!best) return status("unknown", t("Not solved in time"), t("The solver never guesses."));
  const isOurs = sides[position.turn] === sides[you];
  const wins = (outcome === "win") === isOurs;
  const advice = !wins
    ? t("Best try: {move}")
    : position.turn === you
      ? t("Best move: {move}")
      : t("Partner's best: {move}");
  const score =
    bestScore && (doublings === null ? t("score not solved") : t("stake ×{times}", { times: 2 ** doublings }));
  const detail = [isOurs ? around(advice, written(best)) : t("Tap what they played"), score && ` · ${score}`];
  return wins ? status("win", t("You can force a win"), detail) : status("loss", t("You lose to best play"), detail);
}
