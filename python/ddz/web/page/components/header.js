import { follow } from "../lib/address.js";
import { whenConnected } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { LANGUAGES, language, speak, t } from "../lib/i18n.js";
import { placeOf } from "../lib/places.js";
import { choose } from "../lib/store.js";
import { iconButton } from "./button.js";
import { icon } from "./icon.js";

export const screenTitles = () =>
  new Map([
    ["solve", t("Solve")],
    ["practice", t("Practice")],
    ["play", t("Play")],
    ["advise", t("Advise")],
    ["review", t("Review")],
  ]);

/** @param {string} code */
function chooseLanguage(code) {
  speak(code).then(
    () => choose({ language: code }),
    () => whenConnected(() => chooseLanguage(code)),
  );
}

/** @param {string} current @param {boolean} isDark */
export function header(current, isDark) {
  const tabs = [...screenTitles()].slice(0, 4).map(([name, title]) => {
    return h("a", { href: placeOf(name), onclick: follow, "aria-current": name === current && "page" }, title);
  });
  const other = isDark ? "light" : "dark";
  const languages = h(
    "select",
    {
      "aria-label": t("Language"),
      value: language,
      onchange: (/** @type {any} */ event) => chooseLanguage(event.target.value),
    },
    Object.entries(LANGUAGES).map(([code, name]) => h("option", { value: code, lang: code }, name)),
  );
  return h(
    "header",
    null,
    h("span.brand", null, h("img", { src: "page/icon.svg", alt: "" }), "ddz"),
    h("nav", null, tabs),
    h("span.languages", null, icon("language"), languages),
    iconButton(other, isDark ? t("Light theme") : t("Dark theme"), () => choose({ theme: other })),
  );
}
