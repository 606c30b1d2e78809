import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { kindNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";

/** @typedef {{rules: string, ban: string[], switches?: Record<string, any>, shuffle?: boolean}} Rules */

/** @returns {Record<string, string>} */
const presets = () => ({
  house: t("house: two kickers on any plane"),
  standard: t("standard: as most apps play"),
  pagat: t("pagat: kickers of different ranks"),
  loose: t("loose: any kickers"),
  douzero: t("douzero: as DouZero plays"),
});

/** Every screen has it above the board. @param {Rules} rules */
export function rulesSummary({ rules, ban, switches, shuffle = switches?.shuffle ?? true }) {
  const banned = ban.map((kind) => kindNames()[kind] ?? kind).join(", ");
  const parts = [
    t("Rules: {rules}", { rules }),
    !shuffle && t("No shuffle"),
    banned && t("Banned: {kinds}", { kinds: banned }),
  ];
  return h("p.rules", null, parts.filter(Boolean).join(" · "));
}

/** @param {Rules} rules @param {(changes: Partial<Rules>) => void} change */
export function rulesForm({ rules, ban }, change) {
  const onchange = redrawing((/** @type {any} */ event) => change({ rules: event.target.value, switches: {} }));
  const offered = rules === "custom" ? { custom: t("custom: as the position came"), ...presets() } : presets();
  const options = Object.entries(offered).map(([value, name]) => h("option", { value }, name));
  const bans = Object.entries(kindNames())
    .slice(1)
    .map(([kind, name]) => {
      const checked = ban.includes(kind);
      const flip = () => change({ ban: checked ? ban.filter((each) => each !== kind) : [...ban, kind] });
      return h("label", null, h("input", { type: "checkbox", checked, onchange: redrawing(flip) }), name);
    });
  const banned = ban.map((kind) => kindNames()[kind] ?? kind).join(", ") || t("none");
  return [
    h("label.field", null, h("span", null, t("Rules")), h("select", { value: rules, onchange }, options)),
    h(
      "details",
      null,
      h("summary.field", null, h("span", null, t("Bans")), " ", h("b", null, banned)),
      h("div.checks", null, bans),
    ),
  ];
}
