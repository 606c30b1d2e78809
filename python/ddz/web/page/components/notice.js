import { h } from "../lib/dom.js";
import { icon } from "./icon.js";

/** @import {Child} from "../lib/dom.js" */

/** @param {"bad" | "note"} kind @param {Child} text @param {Child} [action] */
export const notice = (kind, text, action) =>
  h("div.notice", { class: kind, role: kind === "bad" ? "alert" : "note" }, icon("note"), h("p", null, text), action);
