import { h } from "../lib/dom.js";
import { redrawing } from "../lib/redraw.js";

/**
 * One of a few options, side by side.
 * @template Value
 * @param {string} label
 * @param {[Value, string][]} options
 * @param {Value} value
 * @param {(value: Value) => void} change
 */
export function choice(label, options, value, change) {
  const radios = options.map(([each, name]) => {
    const props = { type: "radio", name: label, checked: each === value, onchange: redrawing(() => change(each)) };
    return h("label", null, h("input", props), h("span", null, name));
  });
  const group = h("div.choice", { role: "radiogroup", "aria-label": label }, radios);
  return h("div.field", { key: label }, h("span", { "aria-hidden": true }, label), group);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} change */
export function toggle(label, checked, change) {
  const props = { type: "checkbox", role: "switch", checked, onchange: redrawing(() => change(!checked)) };
  return h("label.field", { key: label }, h("span", null, label), h("input.switch", props));
}
