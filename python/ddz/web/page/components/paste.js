import { Task } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, toolButton } from "./button.js";
import { dialog } from "./dialog.js";
import { trouble } from "./status.js";

const task = new Task();
let isOpen = false;
/** @type {Record<string, string>} by title, so that text that was refused can be mended */
const drafts = {};

/**
 * A button that asks for text. `read` sends it, and calls `closeDialog` if it is taken.
 * @param {{title: string, help: string, example: string, read: (task: Task, text: string) => void}} options
 */
export function paste({ title, help, example, read }) {
  const send = () => read(task, drafts[title] ?? "");
  const open = () => {
    task.clear();
    isOpen = true;
  };
  const box = h("textarea", {
    rows: 6,
    value: drafts[title] ?? "",
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "off",
    oninput: (/** @type {any} */ event) => Object.assign(drafts, { [title]: event.target.value }),
  });
  const closed = () => {
    isOpen = false;
  };
  const content = [h("label", null, h("p", null, help), box), trouble(task)];
  return [
    toolButton("paste", title, open),
    isOpen && dialog(title, closed, content, button(t("Read"), send, { class: "primary" })),
  ];
}
