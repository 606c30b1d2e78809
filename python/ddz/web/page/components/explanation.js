import { h } from "../lib/dom.js";
import { capitalized, t } from "../lib/i18n.js";
import { history } from "./history.js";
import { written } from "./move.js";

/** @import {Explanation, Sentence} from "../lib/types.js" */

/** @param {Sentence} said */
export function sentence({ parts }) {
  const drawn = parts.map((part, at) => (at % 2 ? written({ move: part }) : at ? part : capitalized(part)));
  return h("p", null, drawn, t("."));
}

/**
 * Why a move wins or loses, with the line that shows it.
 * @param {Explanation} why
 * @param {{names: string[], hidesAnswer?: boolean, made?: number, show?: (made: number) => void}} options
 */
export function explanation(why, { hidesAnswer, ...line }) {
  const { refutation } = why;
  return h(
    "div.explanation",
    null,
    refutation && h("p.refutation", null, h("b", null, t("Refutation:")), " ", written(refutation)),
    sentence(why.reason),
    !hidesAnswer && why.remarks.map(sentence),
    why.line.length > 1 && history({ moves: why.line, ...line }),
  );
}

/** Scrolls no further than to the end of its words, so that the board stays in sight. @param {Element} panel */
export function reveal(panel) {
  const words = [...panel.querySelectorAll("h2, p")];
  for (const each of [words[words.length - 1], words[0]]) each?.scrollIntoView({ block: "nearest" });
}
