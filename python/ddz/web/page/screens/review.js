import { button, iconButton, toolButton } from "../components/button.js";
import { explanation, reveal } from "../components/explanation.js";
import { graph } from "../components/graph.js";
import { history } from "../components/history.js";
import { layout, panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { openBoard } from "../components/open-board.js";
import { saveButton } from "../components/open-game.js";
import { rulesSummary } from "../components/rules-form.js";
import { status, waiting } from "../components/status.js";
import { go, link, stay } from "../lib/address.js";
import { ask } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { addGame } from "../lib/games.js";
import { around, percent, t, tn } from "../lib/i18n.js";
import { roleNames, seatNames } from "../lib/names.js";
import { redrawing, shortcut } from "../lib/redraw.js";
import { stored } from "../lib/store.js";
import { lobby } from "./play-lobby.js";

/** @import {Address} from "../lib/address.js" */
/** @import {ReviewedMove, Routes} from "../lib/types.js" */

/** @param {Address} address */
export function screen(address) {
  const saved = stored("game", address.number("game"));
  if (!saved) return lobby(true);
  const reviewing = ask("review", { record: saved.record });
  const review = reviewing.answer;
  const leave = () => go(link("play", {}));
  if (!review) {
    const actions = reviewing.refusal && button(t("New game"), leave, { class: "primary" });
    return layout({
      board: h("div.board.blank"),
      dock: waiting(reviewing, t("Reviewing the game…")),
      actions,
    });
  }
  const { moves, position: start } = review;
  const points = [review, ...moves];
  const you = review.seat ?? start.landlord;
  const names = review.seat === null ? roleNames(start.landlord) : seatNames(3, you);
  const at = Math.min(address.number("at") ?? 0, moves.length);
  const show = (/** @type {number} */ made) => stay(link("review", { game: saved.id, at: made }));
  const previous = at > 0 && (() => show(at - 1));
  const next = at < moves.length && (() => show(at + 1));
  if (previous) shortcut("ArrowLeft", previous);
  if (next) shortcut("ArrowRight", next);

  const mistakes = moves.flatMap((move, index) => (move.mistake || move.doublings_lost ? [index + 1] : []));
  const nextMistake = mistakes.find((made) => made > at) ?? mistakes[0];
  const { favoured, landlord_chance, position } = points[at];
  const move = moves[at - 1];
  const standing = {
    landlord: t("The landlord is winning"),
    peasants: t("The peasants are winning"),
    unknown: t("Not solved"),
  }[favoured];
  const guess =
    favoured === "unknown" && t("The landlord's chance is about {chance}", { chance: percent(landlord_chance) });
  const made = move
    ? [
        `${at}. ${names[move.seat]}: `,
        written(move),
        move.mistake && ` · ${t("a mistake")}`,
        review.unjudged.includes(at - 1) && ` · ${t("not judged")}`,
      ]
    : t("At the first lead");
  const isOurs = (favoured === "landlord") === (you === start.landlord);
  const mark = favoured === "unknown" ? "unknown" : review.seat === null ? "turn" : isOurs ? "win" : "loss";
  /** @param {{move: string}[]} line */
  const analyse = (line) => go(link("solve", { ...start, seat: you, moves: line.map((each) => each.move) }));

  const explained = mistakes.map((number) => {
    const each = moves[number - 1];
    const head = [
      h("span", null, `${number}. ${names[each.seat]}: `, written(each)),
      " ",
      h("span.tag", { class: each.foreseeable && "loss" }, tagOf(each)),
    ];
    const showLine = (/** @type {number} */ count) =>
      analyse([...moves.slice(0, number - 1), ...(each.explanation?.line.slice(0, count) ?? [])]);
    return h(
      "li",
      { key: number },
      h(
        "button",
        {
          type: "button",
          "aria-expanded": number === at,
          onclick: redrawing(() => show(number === at ? number - 1 : number)),
        },
        head,
      ),
      number === at &&
        h(
          "div.details",
          {
            mount: reveal,
          },
          details(each, names, showLine),
        ),
    );
  });
  const playOn = () => go(link("play", { game: addGame(saved.record, "play") }));
  return layout({
    rules: rulesSummary(start),
    top: graph({ points, at, said: `${at}: ${standing}`, show }),
    board: openBoard({ position, moves: moves.slice(0, at), names, you, hasRoles: review.seat !== null }),
    dock: status(mark, standing, [made, guess && ` · ${guess}`]),
    actions: [
      iconButton("previous", t("Previous move"), previous, { "data-repeats": true }),
      iconButton("next", t("Next move"), next, { "data-repeats": true }),
      mistakes.length
        ? button(t("Next mistake"), () => show(nextMistake), { class: "primary" })
        : button(t("New game"), leave, { class: "primary" }),
    ],
    side: [
      panel(
        t("Mistakes"),
        mistakes.length > 0 && h("ul.mistakes", null, explained),
        coverage(review, mistakes.length > 0),
        h("p.muted", null, t("Judged with all cards open. Pale bars in the graph are estimates.")),
      ),
      h(
        "div.panel",
        null,
        h(
          "div.tools",
          null,
          toolButton("edit", t("Analyse"), () => analyse(moves.slice(0, at))),
          saveButton(saved.record),
          toolButton("add", t("New game"), leave),
          !review.is_over && toolButton("turn", t("Play on"), playOn),
        ),
      ),
      moves.length > 0 &&
        panel(
          t("Moves so far"),
          history({
            moves,
            names,
            made: at,
            show,
            mark: (index) =>
              review.unjudged.includes(index)
                ? h("small.unjudged", null, t("not judged"))
                : moves[index].mistake && h("b.loss", { title: t("a mistake") }, "?"),
          }),
        ),
    ],
  });
}

/** It says that there is no mistake only if every move was judged. @param {Routes["review"]} review @param {boolean} hasMistakes */
function coverage({ unjudged, unscored }, hasMistakes) {
  const gaps = [
    unjudged.length > 0 &&
      tn(
        "{count} move was not judged, as the search reached its limit. It may be a mistake.",
        "{count} moves were not judged, as the search reached its limit. Any of them may be a mistake.",
        unjudged.length,
      ),
    unscored.length > 0 &&
      tn(
        "{count} move was not checked for lost points.",
        "{count} moves were not checked for lost points.",
        unscored.length,
      ),
  ];
  return [
    !hasMistakes && !unjudged.length && h("p", null, t("No move threw a win away.")),
    gaps.map((gap) => gap && notice("note", gap)),
  ];
}

/** @param {ReviewedMove} move */
function tagOf({ mistake, foreseeable }) {
  if (!mistake) return t("gave up points");
  return foreseeable === null ? t("a mistake") : foreseeable ? t("could be seen") : t("bad luck");
}

/** @param {ReviewedMove} move @param {string[]} names @param {(made: number) => void} show */
function details(
  { explanation: why, better, best, doublings_lost, foreseeable, chance, advised, advised_chance },
  names,
  show,
) {
  if (best)
    return h(
      "p",
      null,
      around(
        t("{move} would have won {times} times as much.", { times: 2 ** (doublings_lost ?? 0) }),
        written({ move: best }),
      ),
    );
  const chances = { chance: percent(chance ?? 0), better: percent(advised_chance ?? 0) };
  return [
    why
      ? explanation(why, { names, show })
      : better && h("p", null, around(t("Best move: {move}"), written({ move: better }))),
    advised &&
      h(
        "p.muted",
        null,
        around(
          t("From that seat the bot gives {move} {better}, and this move {chance}.", chances),
          written({ move: advised }),
        ),
      ),
    foreseeable === false &&
      h("p.muted", null, t("From that seat no winning move looked clearly better. Only open cards show it.")),
  ];
}
