import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";

/** It is shown only where there is a mouse, and so probably a keyboard. */
export const keysHelp = () =>
  h(
    "p.keys",
    null,
    t("Keys: 3–9, 0, J, Q, K, A, 2, B and R are cards. Enter goes on, P passes, and Backspace clears."),
  );
