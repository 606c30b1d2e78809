import { h } from "../lib/dom.js";
import { redrawing } from "../lib/redraw.js";
import { icon } from "./icon.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "./icon.js" */
/** @typedef {(() => unknown) | null | undefined | false} Action without one, a button is off, but keeps its focus */

/** @param {Child} label @param {Action} action @param {Record<string, unknown>} [props] */
export function button(label, action, props = {}) {
  const onclick = action ? redrawing(action) : null;
  return h("button.button", { type: "button", key: props.class, onclick, "aria-disabled": !action, ...props }, label);
}

/** @param {IconName} name @param {string} label @param {Action} action @param {Record<string, unknown>} [props] */
export const iconButton = (name, label, action, props) =>
  button(icon(name), action, { class: "square", key: "square", "aria-label": label, title: label, ...props });

/** @param {IconName} name @param {string} label @param {Action} action */
export const toolButton = (name, label, action) => button([icon(name), label], action, { class: "tool", key: name });
