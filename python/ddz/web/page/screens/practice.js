import { exercise } from "./practice-exercise.js";
import { plan } from "./practice-plan.js";
import { puzzleScreen } from "./practice-puzzle.js";

/** @param {import("../lib/address.js").Address} address */
export function screen(address) {
  if (address.text("exercise")) return exercise(address);
  return address.text("plan") ? plan() : puzzleScreen(address);
}
