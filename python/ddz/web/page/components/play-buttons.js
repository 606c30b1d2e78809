import { h } from "../lib/dom.js";
import { around, t } from "../lib/i18n.js";
import { wordOf } from "../lib/names.js";
import { shortcut } from "../lib/redraw.js";
import { button } from "./button.js";
import { written } from "./move.js";

/** @import {Move} from "../lib/types.js" */

const MOST_WRITTEN = 6; // characters of a play on a button
const PASS = /** @type {Move} */ ({ move: "pass", cards: "", kind: "pass" });

/**
 * The buttons that make a move. Cards that are no legal move are entered too, for the engine to say why not.
 * @param {{legal: Move[], cards: string, make: (move: string) => void, suggested?: Move | null,
 *   mayHaveMore?: boolean}} options `legal` is empty until the engine has said; with `mayHaveMore`, it leaves out the
 *   plays of a hidden hand
 */
export function playButtons({ legal, cards, make, suggested, mayHaveMore }) {
  const pass = legal.length ? legal.find((move) => move.kind === "pass") : PASS;
  const bids = legal.filter((move) => !move.cards && move !== pass);
  const mustPass = pass && !cards && legal.length === 1;
  const prefersPass = pass && !cards && suggested?.kind === "pass";
  if (pass) shortcut("P", () => make("pass"));
  if (bids.length) {
    const stressed = suggested ?? bids[0];
    const props = (/** @type {Move} */ bid) => ({
      key: bid.move,
      class: bid.move === stressed.move ? "primary" : "wide",
    });
    return [pass, ...bids].map((bid) => bid && button(wordOf(bid), () => make(bid.move), props(bid)));
  }
  const passing =
    pass && button(wordOf(pass), () => make("pass"), { class: mustPass || prefersPass ? "primary" : "wide" });
  if (mustPass && !mayHaveMore) return [passing];
  // With a key of its own, or it would take over the element that was Pass a moment ago, and its focus.
  if (mustPass || prefersPass) return [passing, button(t("Play cards"), null, { class: "wide", key: "off" })];

  const readings = legal.filter((move) => cards && move.cards === cards);
  if (readings.length > 1)
    return readings.map((move) => button(written(move), () => make(move.move), { class: "primary" }));
  const move = readings[0]?.move ?? (cards || suggested?.move);
  const label = move && move.length <= MOST_WRITTEN ? around(t("Play {move}"), written({ move })) : t("Play cards");
  return [passing, button(h("span", null, label), Boolean(move) && (() => make(move ?? "")), { class: "primary" })];
}
