import { connection } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { number, t } from "../lib/i18n.js";
import { button } from "./button.js";
import { icon } from "./icon.js";
import { notice } from "./notice.js";

/** @import {Task} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */

/**
 * How things stand, which a screen reader says when it changes.
 * @param {"win" | "loss" | "unknown" | "turn" | "hint"} mark @param {Child} headline @param {Child} [detail]
 */
export function status(mark, headline, detail) {
  const words = h("p", null, h("strong", null, headline), " ", h("span", null, detail));
  return h("div.status", { class: mark, role: "status" }, h("span.mark", null, icon(mark)), words);
}

/** A request that isn't answered: its progress, or why it has stopped. @param {Task} task @param {string} doing */
export function waiting(task, doing) {
  const again = task.retry && button(t("Try again"), task.retry);
  if (task.error) return notice("bad", task.error, again);
  if (task.isCancelled) return notice("note", t("The search was cancelled."), again);
  if (!task.isPending && !connection.isLost) return null;
  const { seconds, nodes } = task.progress ?? {};
  const figures = [
    t("{seconds} s", { seconds: Math.floor(seconds ?? 0) }),
    nodes ? ` · ${t("positions: {count}", { count: number(nodes, { notation: "compact" }) })}` : "",
  ];
  const { moves_done = 0, moves_total = 0 } = task.progress ?? {};
  const bar = moves_total > 0 && h("progress", { max: moves_total, value: moves_done, "aria-label": doing });
  return h(
    "div.waiting",
    null,
    h("span.spinner"),
    h(
      "p",
      null,
      h("strong", null, task.isPending ? doing : t("Waiting for the server…")),
      " ",
      task.progress && h("span", null, figures),
      bar,
    ),
    task.progress && button(t("Cancel"), () => task.cancel()),
  );
}

/** Only a refusal or a long wait, for a request that is usually instant. @param {Task} task */
export const trouble = (task, doing = t("Thinking…")) =>
  task.error || task.progress || task.isCancelled ? waiting(task, doing) : null;
