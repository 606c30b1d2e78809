import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redraw } from "../lib/redraw.js";
import { button, toolButton } from "./button.js";
import { dialog } from "./dialog.js";

/** @type {"closed" | "open" | "copied"} */
let state = "closed";

/** @param {typeof state} next */
function become(next) {
  state = next;
  redraw();
}

function copy() {
  /** @type {HTMLTextAreaElement | null} */ (document.querySelector("dialog textarea"))?.select();
  if (document.execCommand("copy")) become("copied"); // a page on a home network has no navigator.clipboard
}

/** A button that offers the address of what is shown. */
export function share() {
  const content = h(
    "label",
    null,
    h("p", null, t("Anyone who can reach this server can open the position from this link.")),
    h("textarea", { rows: 4, readonly: true, value: location.href }),
  );
  const action = button(state === "copied" ? t("Copied") : t("Copy"), copy, { class: "primary" });
  return [
    toolButton("share", t("Share"), () => become("open")),
    state !== "closed" && dialog(t("Share"), () => become("closed"), content, action),
  ];
}
