import { button, toolButton } from "../components/button.js";
import { toggle } from "../components/choice.js";
import { moveControls } from "../components/entered.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { worded } from "../components/message.js";
import { written } from "../components/move.js";
import { moveList } from "../components/move-list.js";
import { notice } from "../components/notice.js";
import { openBoard } from "../components/open-board.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { share } from "../components/share.js";
import { refusalNotice, status, waiting } from "../components/status.js";
import { go, goCorrected, here, stay, whileHere } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { check, draftOf, enter, wound } from "../lib/entered.js";
import { around, percent, t } from "../lib/i18n.js";
import { seatNames } from "../lib/names.js";
import { choose } from "../lib/store.js";
import { lineAfter } from "../lib/unchecked.js";
import { blank, pasted } from "./solve-setup.js";
import { blunder, whyPanel } from "./solve-why.js";

/** @import {Query} from "../lib/api.js" */
/** @import {HintAnswer, Line, Move} from "../lib/types.js" */
/** @import {Level, LinkTo} from "./solve.js" */

/** @typedef {{chance: number, likely_move: string | null}} Estimate for the side to move */

const picks = new Picks();
const asked = whileHere(() => ({
  why: /** @type {Move | null} */ (null),
  timeLimit: /** @type {number | undefined} */ (undefined),
  /** The latest, which outlasts a search that is cancelled or made again. */
  estimate: /** @type {Estimate | null} */ (null),
}));

/** @param {Level} level @param {LinkTo} linkTo */
export function analysis(level, linkTo) {
  const { start, moves, next, seat: you } = level;
  const names = seatNames(start.hands.length, you);
  const rules = rulesSummary(start);
  /** @param {string} name */
  function switchTo(name) {
    choose({ rules: name });
    goCorrected(linkTo({ start: { ...start, rules: name } }));
  }
  const checked = check(moves, (made) => ["line", { position: start, moves: made }]);
  if (checked.start.fault) {
    const actions = button(t("Correct a hand"), () => go(linkTo({ edit: you })), { class: "primary" });
    return layout({ rules, side: refusalNotice(checked.start.fault, names, switchTo), actions });
  }
  const controls = moveControls({ entered: level, checked, names, linkTo, switchTo });
  const shown = lineAfter(checked.answer ?? { position: start, moves: [] }, moves.slice(checked.accepted));
  const { hands, turn } = shown.position;
  const legal = checked.current?.legal ?? [];
  const make = (/** @type {string} */ move) => go(linkTo(enter(level, move)));
  picks.of(hands[turn], [moves.length, level.mend], draftOf(level));
  const found = checked.current ? findings(level, checked.current, linkTo) : null;
  const isOver = hands.includes("");

  return layout({
    rules,
    board: openBoard({ ...shown, names, you, picks, legal, isRefused: checked.refused?.at === moves.length - 1 }),
    dock: [
      controls.dock,
      found?.verdict ?? (checked.task.isPending && !checked.refused && waiting(checked.task, t("Solving…"))),
    ],
    actions: [
      controls.buttons,
      isOver
        ? button(t("New position"), found && (() => go(linkTo(blank(level)))), { class: "primary" })
        : playButtons({ legal, cards: picks.cards, make, suggested: found?.suggested }),
    ],
    side: [
      controls.misfits,
      pasted.address === here() && pasted.notes.map((note) => notice("note", worded(note, names))),
      checked.start.answer?.notes.map((note) =>
        notice(
          "note",
          worded(note, names),
          note.reason.startsWith("only_under") &&
            button(t("Use {rules}", { rules: "standard" }), () => switchTo("standard")),
        ),
      ),
      found?.panels,
      tools(level, linkTo),
      controls.movesPanel(lineAfter(shown, next).moves),
      keysHelp(),
    ],
  });
}

/** What the solver says, once all the moves have been accepted. @param {Level} level @param {Line} line @param {LinkTo} linkTo */
function findings(level, line, linkTo) {
  const { start, moves, seat: you, bestScore } = level;
  const { position, legal, sides } = line;
  const names = seatNames(start.hands.length, you);
  const isOurs = sides[position.turn] === sides[you];
  const state = asked();

  const question = { best_score: bestScore, time_limit: state.timeLimit };
  const verdict = line.winner === null ? ask("hint", { position, ...question }) : null;
  const hinted = verdict?.answer;
  const { chance = null, likely_move = null } = hinted ?? verdict?.progress ?? {};
  if (chance !== null) state.estimate = { chance, likely_move };
  const estimate = hinted?.best ? null : state.estimate;
  const likely = legal.find((move) => move.move === estimate?.likely_move);
  const solving = hinted?.best ? ask("solve", { ...position, all: true, ...question }) : null;
  const isSlow = solving?.progress || solving?.isCancelled;
  const solved = solving?.answer?.moves ?? (isSlow && hinted?.best ? [{ ...hinted, move: hinted.best.move }] : []);

  const goOn = (/** @type {string[]} */ more) => go(linkTo(more.reduce(enter, level)));
  const takeBack = () => go(linkTo(wound(level, moves.length - 1)));
  /** @param {Move} move */
  function askWhy(move) {
    picks.cards = move.cards;
    state.why = move;
  }

  if (state.why && state.why.cards !== picks.cards) state.why = null;
  const best = isOurs ? hinted?.best : null;
  const picked = state.why ?? legal.find((move) => move.cards && move.cards === picks.cards);
  const pickedOutcome = solved.find((each) => each.move === picked?.move)?.outcome;
  const subject = picked ?? (hinted?.outcome === "win" ? best : null);
  const whyButton =
    subject &&
    !state.why &&
    button(pickedOutcome === "loss" ? t("Why not this?") : t("Why?"), () => askWhy(subject), { key: "why" });
  const isLost = hinted?.outcome === (isOurs ? "loss" : "win");
  const isCutShort = hinted?.outcome === "unknown" || solved.some((each) => each.outcome === "unknown");
  const longer = isCutShort && searchLonger();

  // The blue button plays the raised cards, so the words above it mustn't promise a win that they throw away.
  const warning =
    picked &&
    best &&
    hinted?.outcome === "win" &&
    pickedOutcome === "loss" &&
    status("loss", around(t("{move} loses"), written(picked)), around(t("Best move: {move}"), written(best)));

  return {
    suggested: state.why ?? best ?? (isOurs ? likely : null),
    verdict: h(
      "div.verdict",
      null,
      warning || (estimate ? estimated(estimate.chance, likely, isOurs) : verdictOf(line, verdict, you, bestScore)),
      whyButton || (!hinted?.best && !estimate && longer),
    ),
    panels: [
      estimate &&
        verdict &&
        (waiting(verdict, t("The proof goes on…")) ?? notice("note", t("Not solved in time"), longer)),
      isCutShort && hinted?.best && notice("note", t("The time ran out before every move was solved."), longer),
      state.why
        ? whyPanel(line, state.why, names, goOn, state.timeLimit)
        : isLost && moves.length > 0 && blunder(level, line, names, takeBack),
      legal.length > 0 &&
        panel(
          position.turn === you ? t("Your moves") : t("{who}: moves", { who: names[position.turn] }),
          solving && (isSlow || solving.refusal) && waiting(solving, t("Solving every move…")),
          moveList({
            legal,
            solved,
            chosen: picked?.move,
            asksWhy: isOurs,
            choose: (move, outcome) => (isOurs && outcome === "loss" ? askWhy(move) : goOn([move.move])),
          }),
        ),
    ],
  };
}

/** @param {Level} level @param {LinkTo} linkTo */
function tools(level, linkTo) {
  const { moves, seat, bestScore } = level;
  return h(
    "div.panel",
    null,
    toggle(t("Play for the best score"), bestScore, (checked) => stay(linkTo({ bestScore: checked }))),
    h(
      "div.tools",
      null,
      toolButton("edit", t("Correct a hand"), () => go(linkTo({ edit: seat }))),
      toolButton("restart", t("From the start"), moves.length > 0 && (() => go(linkTo(wound(level, 0))))),
      share(),
      toolButton("add", t("New position"), () => go(linkTo(blank(level)))),
    ),
  );
}

/** A button, if the server allows more time than the search had. */
function searchLonger() {
  const limits = ask("limits", null).answer;
  if (!limits || limits.time_limit <= (asked().timeLimit ?? limits.default_time_limit)) return null;
  return button(t("Search longer"), () => Object.assign(asked(), { timeLimit: limits.time_limit }));
}

/** @param {number} chance of the side to move @param {Move | undefined} likely @param {boolean} isOurs whether that is our side */
function estimated(chance, likely, isOurs) {
  const headline = t("Not proved: about {chance} to win", { chance: percent(isOurs ? chance : 1 - chance) });
  const detail = isOurs ? likely && around(t("Likely best: {move}"), written(likely)) : t("Tap what they played");
  return status("unknown", headline, detail);
}

/** @param {Line} line @param {Query<HintAnswer> | null} verdict @param {number} you @param {boolean} bestScore */
function verdictOf({ position, winner, sides }, verdict, you, bestScore) {
  if (!verdict)
    return sides[winner ?? you] === sides[you] ? status("win", t("You have won")) : status("loss", t("You have lost"));
  if (!verdict.answer) return waiting(verdict, t("Solving…"));
  const { outcome, best, doublings } = verdict.answer;
  if (!best) return status("unknown", t("Not solved in time"));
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
