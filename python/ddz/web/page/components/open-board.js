import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { fan } from "./card.js";
import { hand } from "./hand.js";
import { laid, roleBadge, turnBadge } from "./seat.js";

/** @import {Picks} from "../lib/cards.js" */
/** @import {MadeMove, Move, Position} from "../lib/types.js" */

/**
 * Open hands, with the person's at the bottom, and the latest moves between them.
 * @param {{position: Position, moves: MadeMove[], names: string[], you: number, picks?: Picks | null, legal?: Move[],
 *   hasRoles?: boolean, isRefused?: boolean}} options
 *   with `picks`, the hand that is to move can be tapped; `isRefused` is said of the last move
 */
export function openBoard({ position, moves, names, you, picks, legal, hasRoles = true, isRefused }) {
  const { hands, landlord, turn, last, last_by } = position;
  const isOver = hands.includes("");
  const [own, ...others] = hands.map((_, offset) => {
    const seat = (you + offset) % hands.length;
    const isMoving = seat === turn && !isOver;
    const size = h("span.size", null, tn("{count} card", "{count} cards", hands[seat].length));
    return h(
      "div.seat",
      { key: seat, class: isMoving && "active" },
      h(
        "div.title",
        null,
        h("b", null, names[seat]),
        " ",
        hasRoles && roleBadge(seat, landlord),
        " ",
        isMoving && turnBadge(),
        " ",
        size,
      ),
      isMoving && picks ? hand(picks, names[seat], legal) : hands[seat] && fan(hands[seat]),
    );
  });
  /** @type {{seat: number, move: string}[]} */
  const recent = moves.slice(-2);
  if (last && last_by !== null && !recent.some((made) => made.move === last))
    recent.unshift({ seat: last_by, move: last });
  const trick = recent.map((made) =>
    h(
      "div.made",
      {
        class: isRefused && made === moves.at(-1) ? "refused" : (made.move !== last || made.seat !== last_by) && "past",
      },
      h("span", null, names[made.seat]),
      laid(made, moves.length),
    ),
  );
  const middle = h("div.trick", null, trick.length ? trick : h("span", null, t("No play to beat")));
  return h("section.board", { "aria-label": t("Table") }, others, middle, own);
}
