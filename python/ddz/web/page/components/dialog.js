import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redrawing } from "../lib/redraw.js";
import { button } from "./button.js";

/** @import {Child} from "../lib/dom.js" */

export const closeDialog = () => document.querySelector("dialog")?.close();

addEventListener("popstate", closeDialog); // or it would open again on the next screen that has one

/** It is open while it is drawn. @param {string} title @param {() => void} closed @param {Child} content @param {Child} action */
export function dialog(title, closed, content, action) {
  const mount = (/** @type {HTMLDialogElement} */ element) => element.showModal();
  const actions = h("div.actions", null, button(t("Close"), closeDialog, { class: "wide" }), action);
  return h(
    "dialog",
    { "aria-label": title, mount, onclose: redrawing(closed) },
    h("h2", null, title),
    content,
    actions,
  );
}
