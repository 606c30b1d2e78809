import { here } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { button, toolButton } from "./button.js";
import { dialog, openDialog } from "./dialog.js";

/** @import {Child} from "../lib/dom.js" */
/** @import {IconName} from "./icon.js" */

let offered = { text: "", isCopied: false };

function copy() {
  /** @type {HTMLTextAreaElement | null} */ (document.querySelector("dialog textarea"))?.select();
  offered.isCopied = document.execCommand("copy"); // a page on a home network has no navigator.clipboard
}

/**
 * A button that offers some text to copy.
 * @param {{icon: IconName, title: string, help: string, text: () => string, below?: Child}} options
 */
export function copyButton({ icon, title, help, text, below }) {
  const open = () => {
    offered = { text: text(), isCopied: false };
    openDialog(title);
  };
  const box = h("label", null, h("p", null, help), h("textarea", { rows: 4, readonly: true, value: offered.text }));
  const action = button(offered.isCopied ? t("Copied") : t("Copy"), copy, { class: "primary" });
  return [toolButton(icon, title, open), dialog(title, title, [box, below], action)];
}

/** The address of what is shown. */
export const share = () =>
  copyButton({
    icon: "share",
    title: t("Share"),
    help: t("Anyone who can reach this server can open the position from this link."),
    text: () => new URL(here(), location.href).href,
  });
