// Modules and styles that the first screen doesn't need. They load once it is drawn, so that an outage finds them there.

import { whenConnected } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";
import { VERSION } from "../lib/version.js";

const SHEETS = ["moves", "panels"];

/** @type {(() => void)[]} */
const starters = [];
/** @type {Promise<unknown> | undefined} */
let styled;

/** It goes before the sheet for other devices, which overrides it. @param {string} name */
function loadSheet(name) {
  return new Promise((onload, onerror) => {
    const props = { rel: "stylesheet", href: `page/styles/${name}.css${VERSION}`, onload, onerror };
    document.querySelector('link[href*="media.css"]')?.before(Object.assign(document.createElement("link"), props));
  });
}

/** @template Module @param {() => Promise<Module>} load @returns {() => Module | undefined} nothing while it loads */
export function later(load) {
  /** @type {Module | undefined} */
  let loaded;
  /** @type {"idle" | "loading" | "failed" | "reloading"} */
  let state = "idle";
  async function start() {
    if (state !== "idle") return;
    state = "loading";
    try {
      styled ??= Promise.all(SHEETS.map(loadSheet));
      [loaded] = await Promise.all([load(), styled]);
    } catch {
      state = "failed";
    }
    redraw();
  }
  starters.push(start);
  return () => {
    start();
    if (state === "failed") {
      state = "reloading";
      whenConnected(() => location.reload()); // a browser doesn't try a module twice
    }
    return loaded;
  };
}

export function loadTheRest() {
  for (const start of starters) start();
}
