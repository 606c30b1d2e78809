import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redrawing } from "../lib/redraw.js";
import { button } from "./button.js";

/** @import {Child} from "../lib/dom.js" */

/** @type {{name: string, closed?: () => void} | null} */
let opened = null;

/** @param {string} name @param {() => void} [closed] */
export function openDialog(name, closed) {
  opened = { name, closed };
}

export const closeDialog = redrawing(() => {
  document.querySelector("dialog")?.close();
  opened?.closed?.();
  opened = null;
});

addEventListener("popstate", closeDialog); // or it would open again on the next screen that has one

/** Nothing, unless the dialog of that name is open. @param {string} name @param {string} title @param {Child} content @param {Child} action */
export function dialog(name, title, content, action) {
  if (opened?.name !== name) return null;
  const mount = (/** @type {HTMLDialogElement} */ element) => element.showModal();
  const actions = h("div.actions", null, button(t("Close"), closeDialog, { class: "wide" }), action);
  const onclose = (/** @type {any} */ event) => event.target.isConnected && closeDialog();
  return h("dialog", { "aria-label": title, mount, onclose }, h("h2", null, title), content, actions);
}

/** Asks before something that can't be undone. @param {string} name @param {string} verb @param {string} question @param {() => void} action */
export function confirmation(name, verb, question, action) {
  const confirm = () => {
    closeDialog();
    action();
  };
  return dialog(name, verb, h("p", null, question), button(verb, confirm, { class: "primary" }));
}
