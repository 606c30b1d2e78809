// The moves and bids that a review marks: those of one seat, and apart from them the others'.

import { explanation, reveal } from "../components/explanation.js";
import { ideaParagraphs } from "../components/ideas.js";
import { betterByChance, betterByPoints, judgementTag } from "../components/judgement.js";
import { panel } from "../components/layout.js";
import { written } from "../components/move.js";
import { notice } from "../components/notice.js";
import { h } from "../lib/dom.js";
import { around, t, tn } from "../lib/i18n.js";
import { redrawing } from "../lib/redraw.js";

/** @import {ReviewedBid, ReviewedMove, Routes} from "../lib/types.js" */
/** @import {Reviewing} from "./review.js" */

/** From its seat, or with open cards. @param {ReviewedMove} move */
export const isMarked = (move) => Boolean(move.judgement || move.mistake || move.doublings_lost);

/** @param {Reviewing} reviewing */
export function markedPanels(reviewing) {
  const { review, you, isYours, names, at } = reviewing;
  const rowsOf = (/** @type {boolean} */ isOurs) => [
    ...review.bids.flatMap((bid) => (bid.judgement && (bid.seat === you) === isOurs ? [bidRow(bid, names)] : [])),
    ...review.moves.flatMap((move, index) =>
      (isMarked(move) || (move.is_close && at === index + 1)) && (move.seat === you) === isOurs
        ? [moveRow(reviewing, index)]
        : [],
    ),
  ];
  const [ours, theirs] = [rowsOf(true), rowsOf(false)];
  const { costliest, marked_bids } = review.summaries[you];
  const hasMore = ours.length > (at === null ? costliest.length + marked_bids.length : 0); // than the summary shows
  const isAtTheirs = at !== null && at > 0 && review.moves[at - 1].seat !== you && isMarked(review.moves[at - 1]);
  const others = h("summary.field", null, h("h2", null, t("The others' mistakes: {count}", { count: theirs.length })));
  return [
    (hasMore || review.unjudged.length > 0 || review.unscored.length > 0) &&
      panel(
        isYours ? t("Your mistakes") : t("{who}: mistakes", { who: names[you] }),
        hasMore && h("ul.mistakes", null, ours),
        gaps(review),
      ),
    theirs.length > 0 &&
      h(
        "div.panel",
        null,
        h("details", { open: isAtTheirs || isOpen, ontoggle }, others, h("ul.mistakes", null, theirs)),
      ),
  ];
}

let isOpen = false;

/** @param {{target: HTMLDetailsElement}} event */
function ontoggle({ target }) {
  isOpen = target.open;
}

/** @param {Routes["review"]} review */
function gaps({ unjudged, unscored }) {
  return [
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
  ].map((gap) => gap && notice("note", gap));
}

/** @param {ReviewedBid} bid @param {string[]} names */
export function bidRow({ seat, move, judgement, preferred, points_lost }, names) {
  return h(
    "li",
    null,
    h("div.head", null, h("span", null, `${names[seat]}: `, written(move)), " ", judgement && judgementTag(judgement)),
    preferred && h("p.details", null, h("span", null, betterByPoints(preferred, points_lost ?? 0))),
  );
}

/** @param {Reviewing} reviewing @param {number} index @param {() => void} action @param {boolean} [isExpanded] */
export function moveHead({ review, names }, index, action, isExpanded) {
  const move = review.moves[index];
  const fact = move.mistake ? t("seen only with open cards") : move.doublings_lost ? t("gave up points") : t("close");
  const tag = move.judgement ? judgementTag(move.judgement) : h("span.tag.plain", null, fact);
  const props = { type: "button", "aria-expanded": isExpanded, onclick: redrawing(action) };
  return h("button.head", props, h("span", null, `${index + 1}. ${names[move.seat]}: `, written(move)), " ", tag);
}

/** What its seat could have known: the idea, and the better move. @param {ReviewedMove} move */
export const fromItsSeat = ({ preferred, preferred_chance, played_chance, ideas, is_close }) =>
  preferred && [
    ideaParagraphs(ideas.slice(0, 1)),
    is_close
      ? h("p", null, around(t("{move} looked a little better, but it is too close to tell."), written(preferred)))
      : h("p", null, betterByChance(preferred, preferred_chance ?? 0, played_chance ?? 0)),
  ];

/** @param {Reviewing} reviewing @param {number} index */
function moveRow(reviewing, index) {
  const { review, at, show } = reviewing;
  const isShown = at === index + 1;
  return h(
    "li",
    { key: index },
    moveHead(reviewing, index, () => show(isShown ? index : index + 1), isShown),
    isShown && h("div.details", { mount: reveal }, fromItsSeat(review.moves[index]), withOpenCards(reviewing, index)),
  );
}

/** @param {Reviewing} reviewing @param {number} index */
function withOpenCards({ review, names, analyse }, index) {
  const { explanation: why, mistake, better, best, doublings_lost } = review.moves[index];
  if (best) {
    const text = t("{move} would have won {times} times as much.", { times: 2 ** (doublings_lost ?? 0) });
    return h("p", null, around(text, written({ move: best })));
  }
  const show = (/** @type {number} */ count) =>
    analyse([...review.moves.slice(0, index), ...(why?.line.slice(0, count) ?? [])]);
  return (
    mistake && [
      h("p.muted", null, t("With all cards open, it threw a win away.")),
      why
        ? explanation(why, { names, show })
        : better && h("p", null, around(t("Best move: {move}"), written({ move: better }))),
    ]
  );
}
