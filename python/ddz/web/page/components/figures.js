import { h } from "../lib/dom.js";

/** A few numbers in a row, each with its name. @param {[string, string | number][]} named */
export const figures = (named) =>
  h(
    "dl.figures",
    null,
    named.map(([name, value]) => h("div", null, h("dt", null, name), h("dd", null, value))),
  );
