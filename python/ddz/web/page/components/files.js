import { h } from "../lib/dom.js";
import { redraw } from "../lib/redraw.js";
import { toolButton } from "./button.js";

/** @param {string} label @param {string} name of its input @param {(file: File) => Promise<void>} read */
export function openFileButton(label, name, read) {
  const pick = () => /** @type {HTMLElement | null} */ (document.querySelector(`input[name=${name}]`))?.click();
  /** @param {{target: HTMLInputElement}} event */
  function onchange({ target }) {
    const [file] = target.files ?? [];
    target.value = ""; // so that the same file can be chosen again
    if (file) read(file).then(redraw);
  }
  return [toolButton("open", label, pick), h("input", { type: "file", name, hidden: true, onchange })];
}

/** @param {string} label @param {string} name to which the time is added @param {() => string} json */
export const saveFileButton = (label, name, json) =>
  toolButton("save", label, () => {
    const href = URL.createObjectURL(new Blob([`${json()}\n`], { type: "application/json" }));
    const download = `${name}-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
