import { button, iconButton, toolButton } from "../components/button.js";
import { checking } from "../components/entered.js";
import { explanation, reveal } from "../components/explanation.js";
import { figures } from "../components/figures.js";
import { history } from "../components/history.js";
import { icon } from "../components/icon.js";
import { ideaOf } from "../components/ideas.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { levels, PLAN, puzzleLink } from "../components/levels.js";
import { worded } from "../components/message.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { openBoard } from "../components/open-board.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { share } from "../components/share.js";
import { refusalNotice, status, waiting } from "../components/status.js";
import { BadAddress, follow, go, link, stay, whileHere } from "../lib/address.js";
import { ask, foresee } from "../lib/api.js";
import { cardsOf, Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { check } from "../lib/entered.js";
import { around, language, t } from "../lib/i18n.js";
import { kindNames, seatNames } from "../lib/names.js";
import { attempt, isDone, marksOf, nextPuzzle, record, requestFor, streak } from "../lib/puzzles.js";
import { shortcut } from "../lib/redraw.js";
import { lineAfter } from "../lib/unchecked.js";

/** @import {Address} from "../lib/address.js" */
/** @import {HintAnswer, Move, Position} from "../lib/types.js" */

const MOST_MARKS = 10;
const picks = new Picks();
const asked = whileHere(() => ({
  hints: 0,
  /** How many moves of a wrong one's refutation are on the board. */
  shown: /** @type {number | null} */ (null),
}));

/**
 * @typedef {object} Solving
 * @property {string} puzzle
 * @property {number | null} level
 * @property {string[]} ideas the names of those that win it
 * @property {Position} start
 * @property {string[]} moves the person's right moves, and the solver's replies
 * @property {string} move one that was entered after those, and is not judged yet, or is wrong
 */

/** @param {Address} address */
export function puzzleScreen(address) {
  const puzzle = [address.text("idea"), address.text("puzzle")].filter(Boolean).join("-") || nextPuzzle(1);
  const request = requestFor(puzzle);
  if (!request) throw new BadAddress();
  const start = address.position();
  const entered = { moves: address.list("moves"), move: address.text("move") };
  if (start) return solving({ puzzle, level: request.level, ideas: address.list("ideas"), start, ...entered });
  // Another release may make another puzzle of the same seed, so the address gets the position itself.
  const making = ask("puzzle", request);
  if (making.answer) stay(puzzleLink(puzzle, { ...making.answer.position, ideas: making.answer.ideas }));
  return layout({
    rules: rulesSummary({ rules: request.rules, ban: [] }),
    top: levels(puzzle),
    board: h("div.board.blank"),
    dock: waiting(making, t("Making a puzzle…")),
  });
}

/** @param {Solving} solving */
function solving({ puzzle, level, ideas, start, moves, move }) {
  const you = start.turn;
  const names = seatNames(start.hands.length, you);
  const linkWith = (/** @type {object} */ changes) => puzzleLink(puzzle, { ...start, ideas, moves, ...changes });
  const next = nextPuzzle(level ?? puzzle.split("-")[0], puzzle);
  const skip = () => go(puzzleLink(next));
  if (moves.length > 0) ask("puzzle", requestFor(next) ?? {}); // so that it is ready

  const following = ask("line", { position: start, moves });
  const checked = check(move ? [move] : [], (entered) =>
    entered.length ? ["puzzle/attempt", { position: start, moves, move }] : ["line", { position: start, moves }],
  );
  const judged = checked.current && "outcome" in checked.current ? checked.current : null;
  if (judged?.outcome === "win") {
    const made = judged.line.moves.map((each) => each.move);
    foresee("line", { position: start, moves: made }, { ...judged.line, dropped: [], notes: [] });
    stay(linkWith({ moves: made }));
  }
  const isWrong = judged !== null && judged.outcome !== "win";
  const { refused } = checked;
  const line = following.answer ?? lineAfter({ position: start, moves: [] }, moves);
  const isOver = line.position.hands.includes("");
  const isPlaying = (!move || refused !== null) && !isOver && line.position.turn === you && !following.fault;
  picks.of(line.position.hands[you], [puzzle, moves.length, move], cardsOf(move));

  /** @param {string} entered */
  function make(entered, position = start) {
    attempt(puzzle, ideas, { position, moves, move: entered });
    (move ? stay : go)(linkWith({ ...position, move: entered }));
  }
  const switchTo = (/** @type {string} */ rules) => make(move, { ...start, rules });

  const state = asked();
  const hinting = state.hints > 0 && isPlaying ? ask("hint", { position: line.position, ideas: true }) : null;
  const best = hinting?.answer?.best;
  if (best) record(puzzle, "tried", ideas); // a hint counts once it is shown
  function hint() {
    state.hints = best ? 2 : 1;
    if (best) picks.cards = best.cards;
    else if (hinting && !hinting.isPending) hinting.retry?.();
  }
  if (isPlaying) shortcut("H", hint);

  const explaining = isWrong ? ask("explain", { position: line.position, move }) : null;
  const why = explaining?.answer;
  const shown = state.shown ?? (why?.line.findIndex((made) => made.seat === why.refutation?.seat) ?? 0) + 1;
  const sequel = why?.line.slice(0, shown).map((made) => made.move) ?? (move && !refused ? [move] : []);
  const onBoard =
    (why && ask("line", { position: start, moves: [...moves, ...sequel] }).answer) || lineAfter(line, sequel);

  function verdict() {
    if (following.fault) return waiting(following, "", names);
    if (isWrong) return status("loss", around(t("{move} loses"), written({ move })), t("Try something else."));
    if (best) return hintOf(best, hinting?.answer ?? {}, state.hints);
    if (hinting) return waiting(hinting, t("Thinking…")) ?? notice("note", t("No hint was found in time."));
    if (refused) return refusalNotice(refused.refusal, names, switchTo);
    if (move || (isOver && !following.answer)) return !checked.task.refusal && waiting(checked.task, t("Thinking…"));
    const { winner = null, sides = [] } = following.answer ?? {};
    if (winner !== null)
      return sides[winner] === sides[you]
        ? status("win", t("Solved!"), ideaTitles(ideas))
        : status("loss", t("You have lost"));
    return moves.length
      ? status("win", t("Right!"), t("Keep going."))
      : status("turn", t("Find the win"), t("All cards are open, and the defence is perfect."));
  }
  function actions() {
    if (isWrong) return button(t("Try again"), () => stay(linkWith({})), { class: "primary" });
    if (!isPlaying && !move) return button(t("Next puzzle"), skip, { class: "primary" });
    const suggested = state.hints > 1 && !best?.cards ? best : null;
    return [
      iconButton("hint", t("Hint"), isPlaying && hint),
      isPlaying
        ? playButtons({ legal: following.answer?.legal ?? [], cards: picks.cards, make, suggested })
        : button(t("Play cards"), null, { class: "primary" }),
    ];
  }
  const show = (/** @type {number} */ made) => Object.assign(state, { shown: made });
  function analyse() {
    record(puzzle, "tried", ideas);
    go(link("solve", { ...start, seat: you, moves: move && !refused ? [...moves, move] : moves }));
  }

  return layout({
    rules: rulesSummary(start),
    top: levels(puzzle),
    board: openBoard({ position: onBoard.position, moves: onBoard.moves, names, you, picks: isPlaying ? picks : null }),
    dock: [checking(checked), verdict()],
    actions: actions(),
    side: [
      explaining && waiting(explaining, t("Thinking…")),
      why &&
        h(
          "section.panel.why.loss",
          { mount: reveal },
          why.ideas.length > 0 && h("p.idea", null, ideaTitles([why.ideas[0].reason])),
          explanation(why, { names, hidesAnswer: true, made: shown, show }),
        ),
      panel(
        titleOf(puzzle, level),
        progress(puzzle),
        toolButton("hint", t("Ideas and your mistakes"), () => go(PLAN)),
        h(
          "div.tools",
          null,
          toolButton("restart", t("From the start"), moves.length > 0 && (() => go(linkWith({ moves: [] })))),
          toolButton("edit", t("Analyse"), analyse),
          share(),
          toolButton("next", t("Skip"), skip),
        ),
      ),
      line.moves.length > 0 && panel(t("Moves so far"), history({ moves: line.moves, names })),
      keysHelp(),
    ],
  });
}

/** The first hint names the idea and the kind, and the second the move. @param {Move} best @param {Partial<HintAnswer>} hint @param {number} hints */
function hintOf(best, { ideas, idea_title }, hints) {
  if (hints > 1) return status("hint", around(t("Hint: {move}"), written(best)), ideaOf(ideas));
  const kind = best.cards && kindNames()[best.kind];
  if (idea_title) return status("hint", around(t("Hint: {move}"), worded(idea_title)), kind);
  return status("hint", kind ? t("Hint: {move}", { move: kind }) : t("Hint: must you play at all?"));
}

/** For a draw. @param {string[]} names */
function ideaTitles(names) {
  const known = (names.length > 0 && ask("ideas", null).answer?.ideas) || [];
  const titles = names.flatMap((name) => known.filter((each) => each.name === name).map(({ title }) => worded(title)));
  return titles.map((title, at) => [at > 0 && " · ", title]);
}

/** @param {string} puzzle @param {number | null} level */
function titleOf(puzzle, level) {
  const [group, number] = puzzle.split("-");
  if (level === null) return [ideaTitles([group]), " · ", t("puzzle {number}", { number })];
  if (group !== "day") return t("Level {level}, puzzle {number}", { level, number });
  const date = new Date(`${puzzle.slice(4)}T12:00`).toLocaleDateString(language, { dateStyle: "long" });
  return t("The puzzle of {date}", { date });
}

/** @param {string} puzzle */
function progress(puzzle) {
  const marks = marksOf(puzzle.split("-")[0]);
  const names = { solved: t("solved unaided"), helped: t("solved with help"), tried: t("not solved") };
  const icons = /** @type {const} */ ({ solved: "win", helped: "hint", tried: "unknown" });
  const recent = marks.slice(-MOST_MARKS).map(({ id, mark }) => {
    const label = `${id.slice(id.indexOf("-") + 1)}: ${names[mark]}`;
    return h(
      "a",
      { href: puzzleLink(id), onclick: follow, class: mark, "aria-label": label, title: label },
      icon(icons[mark] ?? "unknown"),
    );
  });
  return [
    figures([
      [t("Solved"), marks.filter(({ id }) => isDone(id)).length],
      [t("Unaided"), marks.filter(({ mark }) => mark === "solved").length],
      [t("Days in a row"), streak()],
    ]),
    recent.length > 0 && h("div.marks", null, recent),
  ];
}
