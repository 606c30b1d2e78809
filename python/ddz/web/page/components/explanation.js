import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { history } from "./history.js";
import { ideaParagraphs } from "./ideas.js";
import { worded } from "./message.js";
import { written } from "./move.js";

/** @import {Explanation, Message} from "../lib/types.js" */

/**
 * Why a move wins or loses: its ideas, and then the line that shows it.
 * @param {Explanation} why
 * @param {{names: string[], hidesAnswer?: boolean, made?: number, show?: (made: number) => void}} options
 */
export function explanation(why, { hidesAnswer, ...line }) {
  const { refutation } = why;
  const sentence = (/** @type {Message} */ said) => h("p", null, worded(said, line.names), t("."));
  return h(
    "div.explanation",
    null,
    !hidesAnswer && ideaParagraphs(why.ideas), // they name the winning move
    refutation?.cards && h("p.refutation", null, h("b", null, t("Refutation:")), " ", written(refutation)),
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
