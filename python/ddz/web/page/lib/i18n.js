// Text is written in English, as a literal in `t` or `tn`. The server has the translations.

import { VERSION } from "./version.js";

/** @import {Child} from "./dom.js" */

export const LANGUAGES = { zh: "中文", ru: "Русский", en: "English" };

/** @type {Record<string, string[]>} */
let texts = {};
export let language = "en";

export function browsersLanguage() {
  return navigator.languages.map((tag) => tag.toLowerCase().split("-")[0]).find((code) => code in LANGUAGES) ?? "en";
}

/** @param {string} code */
export async function speak(code) {
  texts = code === "en" ? {} : await (await fetch(`texts/${code}.json${VERSION}`)).json();
  language = code;
  document.documentElement.lang = code === "zh" ? "zh-Hans" : code;
}

/** @param {string} text @param {Record<string, string | number>} [fields] */
export function t(text, fields = {}) {
  return filled(texts[text]?.[0] ?? text, fields);
}

/** @param {string} one @param {string} several @param {number} count */
export function tn(one, several, count) {
  const form = new Intl.PluralRules(language).select(count);
  const forms = texts[one] ?? [one, several];
  return filled(forms[["one", "few"].indexOf(form)] ?? forms[forms.length - 1], { count: number(count) });
}

/** @param {string} text @param {Record<string, string | number>} fields */
function filled(text, fields) {
  return text.replace(/\{(\w+)\}/g, (whole, name) => String(fields[name] ?? whole));
}

/** Translated text, with something drawn in the place of its one field. @param {string} text @param {Child} drawn */
export function around(text, drawn) {
  const [before, after] = text.split(/\{\w+\}/);
  return [before, drawn, after];
}

/** @param {number} value @param {Intl.NumberFormatOptions} [options] */
export const number = (value, options) => value.toLocaleString(language, options);

/** @param {number} value */
export const signed = (value) => number(value, { signDisplay: "exceptZero", maximumFractionDigits: 1 });

/** An estimate never reads as certain. @param {number} chance */
export const percent = (chance) => number(Math.min(Math.max(chance, 0.01), 0.99), { style: "percent" });

/** The library's messages start in lower case, and have no full stop. @param {string} text */
export const capitalized = (text) => text.charAt(0).toUpperCase() + text.slice(1);
