import { capitalized, language, t } from "../lib/i18n.js";
import { roleNames } from "../lib/names.js";
import { written } from "./move.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {Message} from "../lib/types.js" */

/**
 * What the engine says, in the page's language, with the cards and the players as the board has them.
 * @param {Pick<Message, "message" | "wordings">} message
 * @param {string[]} [names] by seat
 * @returns {Child}
 */
export function worded({ message, wordings }, names = []) {
  const parts = (wordings?.[language] ?? [message]).filter((part) => part !== "");
  return parts.map((part, at) => {
    if (typeof part !== "string" && "cards" in part) return written({ move: part.cards });
    const words = typeof part === "string" ? part : player(part, names[part.seat]);
    return at ? words : capitalized(words);
  });
}

/** A sentence can't decline "You", so the name stands beside the words. @param {{seat: number, role?: string | null}} part @param {string} [name] */
function player({ seat, role }, name) {
  if (!name) return role ?? String(seat);
  if (!role) return t("“{name}”", { name });
  return roleNames(0).includes(name) ? name.toLowerCase() : t("{role} ({name})", { role, name: name.toLowerCase() });
}
