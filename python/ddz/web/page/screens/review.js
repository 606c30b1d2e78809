import { button, iconButton, toolButton } from "../components/button.js";
import { graph } from "../components/graph.js";
import { history } from "../components/history.js";
import { judgementNames, SIGNS } from "../components/judgement.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { openBoard } from "../components/open-board.js";
import { saveButton } from "../components/open-game.js";
import { rulesSummary } from "../components/rules-form.js";
import { scoresPanel } from "../components/scores.js";
import { status, waiting } from "../components/status.js";
import { go, link, stay } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { addGame } from "../lib/games.js";
import { percent, t } from "../lib/i18n.js";
import { roleNames, seatNames } from "../lib/names.js";
import { shortcut } from "../lib/redraw.js";
import { stored } from "../lib/store.js";
import { lobby } from "./play-lobby.js";
import { fileOfGames } from "./review-file.js";
import { isMarked, markedPanels } from "./review-marks.js";
import { practiceButton, summary } from "./review-summary.js";

/** @import {Address, Fields} from "../lib/address.js" */
/** @import {Routes} from "../lib/types.js" */

/**
 * @typedef {object} Reviewing
 * @property {Routes["review"]} review
 * @property {number} you the seat that it is shown for
 * @property {boolean} isYours whether the person is known to have sat there
 * @property {string[]} names by seat
 * @property {number | null} at how many moves are on the board; null at the summary
 * @property {(at: number | null) => void} show
 * @property {(line: {move: string}[]) => void} analyse
 */

/** @param {Address} address */
export function screen(address) {
  const source = sourceOf(address);
  if (!source) {
    const file = address.text("number") ? undefined : stored("file", address.number("file"));
    return file ? fileOfGames(file) : lobby(true);
  }
  const { record } = source;
  const leave = () => go(link("play", {}));
  // The outline comes at once, with estimates. An engine that takes one call at a time answers it first.
  const outline = ask("review", { record, outline: true }).answer;
  const working = ask("review", { record });
  const review = working.answer ?? outline;
  const wait = waiting(working, t("Reviewing the game…"));
  if (!review) {
    const actions = working.refusal && button(t("New game"), leave, { class: "primary" });
    return layout({ board: h("div.board.blank"), dock: wait, actions });
  }
  const { moves, position: start } = review;
  const own = review.seat;
  const chosen = address.number("seat", 3);
  const you = chosen ?? own ?? start.landlord;
  const names = own === null ? (review.names ?? roleNames(start.landlord)) : seatNames(3, own);
  const at = address.text("at") ? Math.min(address.number("at") ?? 0, moves.length) : null;
  const linkWith = (/** @type {Fields} */ changes) =>
    link("review", { ...source.fields, seat: chosen, at, ...changes });
  /** @param {number | null} made */
  const show = (made) => ((made === null) === (at === null) ? stay : go)(linkWith({ at: made }));
  /** @param {{move: string}[]} line */
  const analyse = (line) => go(link("solve", { ...start, seat: you, moves: line.map((each) => each.move) }));
  /** @type {Reviewing} */
  const reviewing = { review, you, isYours: you === own, names, at, show, analyse };

  const made = at ?? 0;
  const isFolded = (/** @type {number} */ index) => moves[index].is_forced && !moves[index].cards && index !== made - 1;
  const stops = [0, ...moves.flatMap((_, index) => (isFolded(index) ? [] : [index + 1]))];
  const previous = at !== null && (() => show(stops.filter((stop) => stop < at).at(-1) ?? null));
  const later = stops.find((stop) => stop > made);
  const next = later !== undefined && (() => show(later));
  if (previous) shortcut("ArrowLeft", previous);
  if (next) shortcut("ArrowRight", next);

  const marked = working.answer ? moves.flatMap((move, index) => (isMarked(move) ? [index + 1] : [])) : [];
  const ours = marked.filter((number) => moves[number - 1].seat === you);
  const mistakes = ours.length ? ours : marked;
  const nextMistake = mistakes.find((number) => number > made) ?? mistakes[0];
  const signed = moves.map((move) => ({ ...move, sign: ours.length && move.seat === you ? signOf(move) : "" }));
  const points = [review, ...signed];
  const playOn = () => go(link("play", { game: addGame(record, "play") }));
  /** @param {number} index */
  function mark(index) {
    if (!working.answer) return null;
    const sign = signOf(moves[index]);
    if (sign) return h("b.loss", { title: markName(moves[index]) }, sign);
    return working.answer.unjudged.includes(index) && h("small.unjudged", null, t("not judged"));
  }
  const isSummary = at === null && working.answer;

  return layout({
    rules: rulesSummary(start),
    top: graph({ points, at: made, said: `${made}: ${standingOf(points[made].favoured)}`, show }),
    board: isSummary
      ? summary(reviewing, (seat) => stay(linkWith({ seat })))
      : openBoard({
          position: points[made].position,
          moves: moves.slice(0, made),
          names,
          you,
          hasRoles: own !== null || review.names !== null,
        }),
    dock: [wait, !isSummary && standing(reviewing, Boolean(working.answer))],
    actions: [
      iconButton("previous", t("Previous move"), previous, { "data-repeats": true }),
      iconButton("next", t("Next move"), next, { "data-repeats": true }),
      mistakes.length || working.isPending
        ? button(t("Next mistake"), mistakes.length > 0 && (() => show(nextMistake)), { class: "primary" })
        : button(t("New game"), leave, { class: "primary" }),
    ],
    side: [
      working.answer && markedPanels(reviewing),
      h(
        "div.panel",
        null,
        h(
          "div.tools",
          null,
          at !== null && toolButton("note", t("Summary"), () => show(null)),
          at !== null && working.answer && practiceButton(reviewing),
          toolButton("edit", t("Analyse"), () => analyse(moves.slice(0, made))),
          saveButton(record),
          "file" in source.fields &&
            toolButton("open", t("All games"), () => go(link("review", { file: source.fields.file }))),
          toolButton("add", t("New game"), leave),
          !review.is_over && toolButton("turn", t("Play on"), playOn),
        ),
      ),
      review.scores && scoresPanel(review.stake, review.scores, names),
      moves.length > 0 &&
        panel(
          t("Moves so far"),
          history({ moves, names, made, show, mark, isFolded }),
          stops.length <= moves.length && h("p.muted", null, t("A pass that was the only move is left out.")),
        ),
    ],
  });
}

/** A game of the browser's own, or one of a file's. @param {Address} address @returns {{record: string, fields: Fields} | undefined} */
function sourceOf(address) {
  const [game, file, number] = ["game", "file", "number"].map((name) => address.number(name));
  const found = file === null ? stored("game", game) : stored("file", file)?.games[(number ?? 0) - 1];
  const fields = file === null ? { game } : { file, number };
  return found?.record ? { record: found.record, fields } : undefined;
}

/** A win that only open cards show to be thrown away is no fault of the player's. @param {Routes["review"]["moves"][0]} move */
const signOf = ({ judgement, mistake }) => (judgement ? SIGNS[judgement] : mistake ? "×" : "");

/** @param {Routes["review"]["moves"][0]} move */
const markName = ({ judgement, mistake }) =>
  judgement ? judgementNames()[judgement] : mistake && t("threw a win away");

/** @param {"landlord" | "peasants" | "unknown"} favoured */
const standingOf = (favoured) =>
  ({ landlord: t("The landlord is winning"), peasants: t("The peasants are winning"), unknown: t("Not proved") })[
    favoured
  ];

/** @param {Reviewing} reviewing @param {boolean} isJudged whether it is more than the outline */
function standing({ review, you, isYours, names, at }, isJudged) {
  const move = at ? review.moves[at - 1] : null;
  const { favoured, landlord_chance } = move ?? review;
  const guess =
    favoured === "unknown" && t("The landlord's chance is about {chance}", { chance: percent(landlord_chance) });
  const mark = move && isJudged && (markName(move) || (review.unjudged.includes((at ?? 0) - 1) && t("not judged")));
  const made = move ? [`${at}. ${names[move.seat]}: `, written(move), mark && ` · ${mark}`] : t("At the first lead");
  const isOurs = (favoured === "landlord") === (you === review.landlord);
  const kind = favoured === "unknown" ? "unknown" : !isYours ? "turn" : isOurs ? "win" : "loss";
  return status(kind, standingOf(favoured), [made, guess && ` · ${guess}`]);
}
