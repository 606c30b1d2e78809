import { button, iconButton, toolButton } from "../components/button.js";
import { explanation, reveal } from "../components/explanation.js";
import { figures } from "../components/figures.js";
import { history } from "../components/history.js";
import { icon } from "../components/icon.js";
import { keysHelp } from "../components/keys-help.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { openBoard } from "../components/open-board.js";
import { playButtons } from "../components/play-buttons.js";
import { rulesSummary } from "../components/rules-form.js";
import { share } from "../components/share.js";
import { status, trouble, waiting } from "../components/status.js";
import { BadAddress, go, link, stay } from "../lib/address.js";
import { ask, Task } from "../lib/api.js";
import { Picks } from "../lib/cards.js";
import { h } from "../lib/dom.js";
import { around, language, t } from "../lib/i18n.js";
import { kindNames, seatNames } from "../lib/names.js";
import {
  isDone,
  LEVELS,
  markOf,
  marksOf,
  nextPuzzle,
  record,
  requestFor,
  streak,
  todaysPuzzle,
} from "../lib/puzzles.js";
import { shortcut } from "../lib/redraw.js";

/** @import {Address} from "../lib/address.js" */
/** @import {Line, Move, Position} from "../lib/types.js" */

const MOST_MARKS = 10;
const picks = new Picks();
const trying = new Task();

/** What holds only until the address changes. */
const passing = () => ({
  address: location.hash,
  hints: 0,
  wrong: "",
  /** How many moves of the wrong one's refutation are on the board. */
  shown: /** @type {number | null} */ (null),
  refused: "",
});
let here = passing();
/** @type {Line | undefined} It stays on the board while the next is on its way. */
let latest;

const linkTo = (/** @type {string} */ puzzle) => link("practice", { puzzle });

/** @param {Address} address */
export function screen(address) {
  const puzzle = address.text("puzzle") || nextPuzzle(1);
  const request = requestFor(puzzle);
  if (!request) throw new BadAddress();
  if (here.address !== location.hash) {
    here = passing();
    trying.clear();
  }
  const start = address.position();
  if (start) return solving(puzzle, request.level, start, address.list("moves"));
  // Another release may make another puzzle of the same seed, so the address gets the position itself.
  const making = ask("puzzle", request);
  if (making.answer) stay(link("practice", { puzzle, ...making.answer.position }));
  return layout({ top: levels(puzzle), board: h("div.board.blank"), dock: waiting(making, t("Making a puzzle…")) });
}

/** @param {string} puzzle @param {number} level @param {Position} start @param {string[]} moves */
function solving(puzzle, level, start, moves) {
  const following = ask("line", { position: start, moves });
  latest = following.answer ?? (String(latest?.start.hands) === String(start.hands) ? latest : undefined);
  const line = latest ?? { position: start, moves: [], legal: [], winner: null, sides: [] };
  const you = start.turn;
  const names = seatNames(start.hands.length, you);
  const goTo = (/** @type {string[]} */ made) => go(link("practice", { puzzle, ...start, moves: made }));
  const next = nextPuzzle(level, puzzle);
  if (moves.length > 0) ask("puzzle", requestFor(next) ?? {}); // so that it is ready
  picks.of(line.position.hands[you], line.moves.length);
  if (trying.error && here.refused !== picks.cards) trying.clear();
  here.refused = picks.cards;

  /** @param {string} move */
  const make = (move) =>
    trying.run("puzzle/attempt", { position: start, moves, move }, (attempt) => {
      if (attempt.outcome !== "win") {
        here.wrong = move;
        return record(puzzle, "tried");
      }
      if (attempt.line.winner !== null) record(puzzle, markOf(puzzle) ? "helped" : "solved");
      latest = attempt.line;
      goTo(attempt.line.moves.map((made) => made.move));
    });
  const best = here.hints > 0 ? ask("hint", { position: line.position }).answer?.best : null;
  function hint() {
    record(puzzle, "tried");
    here.hints = best ? 2 : 1;
    if (best) picks.cards = best.cards;
  }
  function retry() {
    Object.assign(here, { wrong: "", shown: null });
    picks.cards = "";
  }

  const explaining = here.wrong ? ask("explain", { position: line.position, move: here.wrong }) : null;
  const why = explaining?.answer;
  const shown = here.shown ?? (why?.line.findIndex((made) => made.seat === why.refutation?.seat) ?? 0) + 1;
  const sequel = why?.line.slice(0, shown).map((made) => made.move);
  const refuted = sequel && ask("line", { position: start, moves: [...moves, ...sequel] }).answer;
  const isPlaying = !here.wrong && line.winner === null && line.position.turn === you;
  if (isPlaying) shortcut("H", hint);
  const skip = () => go(linkTo(next));

  function verdict() {
    if (here.wrong)
      return status("loss", around(t("{move} loses"), written({ move: here.wrong })), t("Try something else."));
    if (line.winner !== null) {
      return line.sides[line.winner] === line.sides[you]
        ? status("win", t("Solved!"))
        : status("loss", t("You have lost"));
    }
    if (best) return status("hint", hintOf(best, here.hints));
    return moves.length
      ? status("win", t("Right!"), t("Keep going."))
      : status("turn", t("Find the win"), t("All cards are open, and the defence is perfect."));
  }
  function actions() {
    if (here.wrong) return button(t("Try again"), retry, { class: "primary" });
    if (!isPlaying) return button(t("Next puzzle"), skip, { class: "primary" });
    const suggested = here.hints > 1 && !best?.cards ? best : null;
    return [
      iconButton("hint", t("Hint"), hint),
      playButtons({ legal: line.legal, cards: picks.cards, make, suggested }),
    ];
  }
  const show = (/** @type {number} */ made) => Object.assign(here, { shown: made });

  return layout({
    top: levels(puzzle),
    board: openBoard({ ...(refuted ?? line), names, you, picks: isPlaying ? picks : null }),
    dock: trouble(following) ?? trouble(trying) ?? verdict(),
    actions: actions(),
    side: [
      explaining && trouble(explaining),
      why &&
        h(
          "section.panel.why.loss",
          { mount: reveal },
          explanation(why, { names, hidesAnswer: true, made: shown, show }),
        ),
      panel(
        titleOf(puzzle, level),
        progress(puzzle),
        h(
          "div.tools",
          null,
          toolButton("restart", t("From the start"), moves.length > 0 && (() => goTo([]))),
          toolButton("edit", t("Analyse"), () => {
            record(puzzle, "tried");
            go(link("solve", { ...start, seat: you, moves }));
          }),
          share(),
          toolButton("next", t("Skip"), skip),
        ),
        rulesSummary(start),
      ),
      line.moves.length > 0 && panel(t("Moves so far"), history({ moves: line.moves, names })),
      keysHelp(),
    ],
  });
}

/** The first hint names the kind, and the second the move. @param {Move} best @param {number} hints */
function hintOf(best, hints) {
  if (hints > 1) return around(t("Hint: {move}"), written(best));
  return best.cards ? t("Hint: {move}", { move: kindNames()[best.kind] }) : t("Hint: must you play at all?");
}

/** @param {string} puzzle @param {number} level */
function titleOf(puzzle, level) {
  if (!puzzle.startsWith("day-")) return t("Level {level}, puzzle {number}", { level, number: puzzle.split("-")[1] });
  const date = new Date(`${puzzle.slice(4)}T12:00`).toLocaleDateString(language, { dateStyle: "long" });
  return t("The puzzle of {date}", { date });
}

/** @param {string} puzzle */
function levels(puzzle) {
  const [group] = puzzle.split("-");
  const daily = todaysPuzzle();
  const links = LEVELS.map((level) =>
    h(
      "a",
      {
        href: linkTo(nextPuzzle(level)),
        "aria-label": t("Level {level}", { level }),
        "aria-current": group === String(level),
      },
      level,
    ),
  );
  return h(
    "nav.levels",
    { "aria-label": t("Puzzles") },
    h("a.daily", { href: linkTo(daily), "aria-current": group === "day" }, isDone(daily) && icon("win"), t("Daily")),
    h("span", { "aria-hidden": true }, t("Level")),
    links,
  );
}

/** @param {string} puzzle */
function progress(puzzle) {
  const marks = marksOf(puzzle.split("-")[0]);
  const names = { solved: t("solved unaided"), helped: t("solved with help"), tried: t("not solved") };
  const icons = /** @type {const} */ ({ solved: "win", helped: "hint", tried: "unknown" });
  const recent = marks.slice(-MOST_MARKS).map(([id, mark]) => {
    const label = `${id.slice(id.indexOf("-") + 1)}: ${names[mark]}`;
    return h("a", { href: linkTo(id), class: mark, "aria-label": label, title: label }, icon(icons[mark] ?? "unknown"));
  });
  return [
    figures([
      [t("Solved"), marks.filter(([id]) => isDone(id)).length],
      [t("Unaided"), marks.filter(([, mark]) => mark === "solved").length],
      [t("Days in a row"), streak()],
    ]),
    recent.length > 0 && h("div.marks", null, recent),
  ];
}
