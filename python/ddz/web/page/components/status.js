import { h } from "../lib/dom.js";
import { number, t } from "../lib/i18n.js";
import { button } from "./button.js";
import { icon } from "./icon.js";
import { worded } from "./message.js";
import { notice } from "./notice.js";

/** @import {Task} from "../lib/api.js" */
/** @import {Child} from "../lib/dom.js" */
/** @import {Progress, Refusal} from "../lib/types.js" */

/**
 * How things stand, which a screen reader says when it changes.
 * @param {"win" | "loss" | "unknown" | "turn" | "hint"} mark @param {Child} headline @param {Child} [detail]
 */
export function status(mark, headline, detail) {
  const words = h("p", null, h("strong", null, headline), " ", h("span", null, detail));
  return h("div.status", { class: mark, role: "status" }, h("span.mark", null, icon(mark)), words);
}

/** @param {string} doing @param {Child} [detail] @param {Child} [action] */
export const spinner = (doing, detail, action) =>
  h("div.waiting", null, h("span.spinner"), h("p", null, h("strong", null, doing), " ", detail), action);

/** Of an engine that runs in the browser. @param {Progress} progress */
const isLoading = (progress) => "is_loading" in progress;

/** It floats, so that no card moves under a finger when it goes. @param {Task} task any call that waits for the engine */
export function engineProgress({ progress }) {
  if (!progress || !isLoading(progress)) return null;
  const { moves_done: value, moves_total: max } = progress; // in bytes; none once they have come
  const bar = h("progress", max ? { key: "bytes", max, value } : null);
  return h("label.engine", null, t("Loading the engine…"), bar);
}

/**
 * A call that isn't answered: that it is waited for, its progress, or why it has stopped. Else null.
 * @param {Task} task @param {string} doing @param {string[]} [names] of the seats
 */
export function waiting(task, doing, names) {
  const again = task.retry && button(t("Try again"), task.retry);
  if (task.refusal) return notice("bad", worded(task.refusal, names), again);
  if (task.isCancelled) return notice("note", t("The search was cancelled."), again);
  if (!task.isPending) return null;
  if (!task.progress) return spinner(doing);
  if (isLoading(task.progress)) return spinner(t("Loading the engine…"));
  const { seconds, nodes, moves_done, moves_total } = task.progress;
  const figures = [
    t("{seconds} s", { seconds: Math.floor(seconds) }),
    nodes ? ` · ${t("positions: {count}", { count: number(nodes, { notation: "compact" }) })}` : "",
  ];
  const bar = moves_total > 0 && h("progress", { max: moves_total, value: moves_done, "aria-label": doing });
  return spinner(
    doing,
    [h("span", null, figures), bar],
    button(t("Cancel"), () => task.cancel()),
  );
}

/**
 * If the other of `house` and `standard` would take what was refused, one tap goes on under those.
 * @param {Refusal} refusal @param {string[]} names @param {(rules: string) => void} switchTo @param {Child} [action]
 */
export function refusalNotice(refusal, names, switchTo, action) {
  const rules = refusal.other_rules;
  const switching = rules && button(t("Use {rules}", { rules }), () => switchTo(rules), { class: "strong" });
  return notice("bad", worded(refusal, names), [switching, action]);
}
