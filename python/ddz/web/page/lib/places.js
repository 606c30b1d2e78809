// Where each screen was left. A tab has places of its own, and a new tab starts at the latest of any.

import { keep, stored } from "./store.js";
import { tabValue } from "./tab.js";

const places = tabValue("places");

/** @param {string} screen @returns {string} */
export const placeOf = (screen) => places.get()[screen] ?? stored("place", screen) ?? `#/${screen}`;

/** @param {string} screen @param {string} hash */
export function leaveAt(screen, hash) {
  if (places.get()[screen] === hash) return;
  places.set({ ...places.get(), [screen]: hash });
  if (hash.includes("?")) keep("place", screen, hash);
}
