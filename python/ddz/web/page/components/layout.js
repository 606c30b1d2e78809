import { h } from "../lib/dom.js";

/** @import {Child} from "../lib/dom.js" */

/**
 * On a phone the parts are one column, and the dock, with `dock` and `actions`, stays under the thumb.
 * On a desktop, `top` and `side` stand beside the rest.
 * @param {{top?: Child, board?: Child, dock?: Child, actions?: Child, side?: Child}} parts
 */
export function layout({ top, board, dock, actions, side }) {
  return h(
    "div.screen",
    { class: !board && "plain" },
    top && h("div.top", null, top),
    h("div.stage", null, board, (dock || actions) && h("div.dock", null, dock, h("div.actions", null, actions))),
    h("div.side", null, side),
  );
}

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) => h("section.panel", { key: title }, h("h2", null, title), content);
