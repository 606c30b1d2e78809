import { h } from "../lib/dom.js";
import { t } from "../lib/i18n.js";
import { redrawing } from "../lib/redraw.js";

/**
 * Who was winning, move by move: the landlord above the middle, the peasants below. It is also a slider.
 * @param {{points: {landlord_chance: number, favoured: string, sign?: string}[], at: number, said: string,
 *   show: (at: number) => void}} options the first point is before any move
 */
export function graph({ points, at, said, show }) {
  const heights = points.map((point) => 95 - 90 * point.landlord_chance);
  const bars = points.map(({ favoured }, x) =>
    h("rect", {
      class: [heights[x] < 50 ? "landlord" : "peasants", favoured === "unknown" ? "guess" : ""].join(" "),
      x,
      width: 1,
      y: Math.min(heights[x], 50),
      height: Math.abs(heights[x] - 50),
    }),
  );
  const place = (/** @type {number} */ index) => ({ x: (index + 0.5) / points.length });
  const slider = h("input", {
    type: "range",
    max: points.length - 1,
    value: String(at),
    "aria-label": t("Who was winning"),
    "aria-valuetext": said,
    oninput: redrawing((/** @type {any} */ event) => show(Number(event.target.value))),
  });
  return h(
    "div.graph",
    null,
    h("svg", { viewBox: `0 0 ${points.length} 100`, preserveAspectRatio: "none", "aria-hidden": true }, bars),
    h("span.cursor", { vars: place(at) }),
    points.map((point, index) => point.sign && h("span.dot", { vars: place(index), "aria-hidden": true }, point.sign)),
    h("span.above", null, t("Landlord")),
    h("span.below", null, t("Peasants")),
    points.some((point) => point.favoured === "unknown") && h("span.legend", null, t("Pale: not proved")),
    slider,
  );
}
