import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { kindNames } from "../lib/names.js";
import { redrawing } from "../lib/redraw.js";
import { choice, toggle } from "./choice.js";

/** @import {GameRules} from "../lib/store.js" */
/** @typedef {{rules: string, ban: string[], switches?: Record<string, any>}} Rules */

/** @returns {Record<string, string>} */
const presets = () => ({
  house: t("house: two kickers on any plane"),
  standard: t("standard: as most apps play"),
  pagat: t("pagat: kickers of different ranks"),
  loose: t("loose: any kickers"),
  douzero: t("douzero: as DouZero plays"),
});

/** Every screen has it above the board. @param {Rules} rules */
export function rulesSummary({ rules, ban }) {
  const banned = ban.map((kind) => kindNames()[kind] ?? kind).join(", ");
  return h("p.rules", null, t("Rules: {rules}", { rules }), banned && ` · ${t("Banned: {kinds}", { kinds: banned })}`);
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

/** @param {GameRules} rules @param {(changes: Partial<GameRules>) => void} change */
export function biddingForm({ bidding, doubling }, change) {
  /** @type {[string, string][]} */
  const ways = [
    ["once", t("By points")],
    ["rob", t("Call and rob")],
  ];
  return [
    choice(t("Bidding"), ways, bidding, (way) => change({ bidding: way })),
    toggle(t("Doubling"), doubling, (checked) => change({ doubling: checked })),
  ];
}
