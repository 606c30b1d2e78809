import { h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * On a phone the parts are one column, and the dock, with `dock`, `deck` and `actions`, stays under the thumb.
 * On a desktop, `top` and `side` stand beside the rest.
 * @param {{rules?: Child, top?: Child, board?: Child, dock?: Child, deck?: Child, actions?: Child, side?: Child}} parts
 */
export function layout({ rules, top, board, dock, deck, actions, side }) {
  return h(
    "div.screen",
    { class: !board && "plain" },
    top && h("div.top", null, top),
    h(
      "div.stage",
      null,
      h("div.felt", null, rules, board),
      (dock || deck || actions) &&
        h("div.dock", null, h("div.prompts", null, dock), deck, h("div.actions", null, actions)),
    ),
    h("div.side", null, side),
  );
}

/** @param {Child} title @param {Child[]} content */
export const panel = (title, ...content) =>
  h("section.panel", { key: typeof title === "string" && title }, h("h2", null, title), content);
