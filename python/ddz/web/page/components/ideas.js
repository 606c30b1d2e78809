import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { worded } from "./message.js";

/** @import {Message} from "../lib/types.js" */

/** The main idea behind a move, if one is proved. @param {Message[] | undefined} ideas the main one first */
export const ideaOf = (ideas) => ideas?.[0] && h("span.idea", null, worded(ideas[0]), t("."));

/** @param {Message[]} ideas */
export const ideaParagraphs = (ideas) => ideas.map((idea) => h("p.idea", null, worded(idea), t(".")));
