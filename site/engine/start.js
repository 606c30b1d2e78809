// What the static site does beside the page: it starts the engine, and keeps itself for offline use.

import { VERSION } from "../page/lib/version.js";
import { isIdle, isReady, prepare } from "./calls.js";
import { CAN_RUN } from "./engine.js";

const TICK_MS = 200;
const QUIET_TICKS = 5;

const tick = () => new Promise((resolve) => setTimeout(resolve, TICK_MS));
const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** The rest of the site mustn't share the line with what the first answer needs. */
async function keepOffline() {
  for (let quiet = 0; quiet < QUIET_TICKS; await tick()) quiet = isReady() && isIdle() ? quiet + 1 : 0;
  const register = () => navigator.serviceWorker.register("service-worker.js").catch(console.warn);
  addEventListener("online", register); // an outage may have cut it short
  await register();
  navigator.serviceWorker.controller?.postMessage(VERSION);
}

if (CAN_RUN) {
  prepare();
  // There are none without HTTPS, and a private window may refuse one. The site then works while it is online.
  if ("serviceWorker" in navigator) keepOffline();
} else {
  element("app").hidden = true;
  element("old-browser").hidden = false;
}
