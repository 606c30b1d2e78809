// Modules that the first screen doesn't need. They load once it is drawn, so that an outage finds them there.

import { whenConnected } from "../lib/api.js";
import { redraw } from "../lib/redraw.js";

/** @type {(() => void)[]} */
const starters = [];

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
      loaded = await load();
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
