import { h } from "../lib/dom.js";

const PATHS = {
  win: "M5 12.5l4.5 4.5L19 7",
  loss: "M6.5 6.5l11 11m0-11-11 11",
  unknown: "M8.5 9a3.5 3.5 0 1 1 5.2 3c-1.2.8-1.7 1.4-1.7 2.7M12 18.5v.1",
  turn: "M9 6l7 6-7 6z",
  note: "M12 11v6m0-10v.1M12 2.5a9.5 9.5 0 1 0 .01 0",
  undo: "M9 5 4 10l5 5M4 10h10.5a5 5 0 0 1 0 10H11",
  redo: "M15 5l5 5-5 5M20 10H9.5a5 5 0 0 0 0 10H13",
  restart: "M4 4v5h5M4.5 9A8.2 8.2 0 1 1 4 14",
  erase: "M9 5h12v14H9l-6.5-7zm3 4 6 6m0-6-6 6",
  clear: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  edit: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  share:
    "M10 14a4 4 0 0 0 5.7 0l3.5-3.5a4 4 0 0 0-5.7-5.7L12 6.3M14 10a4 4 0 0 0-5.7 0l-3.5 3.5a4 4 0 0 0 5.7 5.7l1.5-1.5",
  paste: "M9 3h6v4H9zM9 5H5v16h14V5h-4M9 12h6m-6 4h4",
  hint: "M9.5 21h5M9 17.5c0-3-3-4-3-8.5a6 6 0 0 1 12 0c0 4.5-3 5.5-3 8.5z",
  save: "M12 4v11m-5-4.5 5 5 5-5M4 20h16",
  open: "M3 19V5h6l2 3h10v11z",
  add: "M12 5v14M5 12h14",
  previous: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  crown: "M5 18 3.5 7.5 8.5 11 12 5l3.5 6 5-3.5L19 18z",
  language: "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
  dark: "M20 14.5A8.5 8.5 0 0 1 9.5 4 8.5 8.5 0 1 0 20 14.5z",
  light: "M12 8a4 4 0 1 0 .01 0M12 2v2m0 16v2M2 12h2m16 0h2M5 5l1.4 1.4m11.2 11.2L19 19M5 19l1.4-1.4M17.6 6.4 19 5",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export const icon = (name) =>
  h("svg.icon", { viewBox: "0 0 24 24", "aria-hidden": true }, h("path", { d: PATHS[name] }));
