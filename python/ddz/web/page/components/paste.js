import { Task } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, toolButton } from "./button.js";
import { dialog, openDialog } from "./dialog.js";
import { refusalNotice, waiting } from "./status.js";

/** @import {Child} from "../lib/dom.js" */

const task = new Task();
let draft = ""; // text that is refused stays, to be mended

/**
 * A button that asks for text. `read` sends it, and calls `closeDialog` if it is taken; it gets `rules` if the person switches to them.
 * @param {{title: string, help: string, example: string, read: (task: Task, text: string, rules?: string) => void, below?: Child,
 *   opened?: () => void}} options
 */
export function paste({ title, help, example, read, below, opened }) {
  const open = () => {
    draft = "";
    opened?.();
    openDialog(title, () => task.clear());
  };
  const box = h("textarea", {
    rows: 6,
    value: draft,
    placeholder: example,
    spellcheck: "false",
    autocapitalize: "off",
    oninput: (/** @type {any} */ event) => {
      draft = event.target.value;
    },
  });
  const trouble = task.fault
    ? refusalNotice(task.fault, [], (rules) => read(task, draft, rules))
    : waiting(task, t("Reading…"));
  const content = [h("label", null, h("p", null, help), box), trouble, below];
  const send = button(t("Read"), () => read(task, draft), { class: "primary" });
  return [toolButton("paste", title, open), dialog(title, title, content, send)];
}
