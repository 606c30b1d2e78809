// A double tap acts once, or its second half would hit whatever has appeared under the finger. Only in a part that is
// marked `data-repeats`, such as the deck, does each of several quick taps count.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_PX = 32;

/** @type {MouseEvent | null} */
let first = null;

/** @param {MouseEvent} tap */
const isSecondHalf = (tap) =>
  first !== null &&
  tap.timeStamp - first.timeStamp < DOUBLE_TAP_MS &&
  Math.hypot(tap.clientX - first.clientX, tap.clientY - first.clientY) < DOUBLE_TAP_PX;

/** @param {MouseEvent} tap */
function filter(tap) {
  if (!tap.detail) return; // it came from a key or a script
  if (isSecondHalf(tap)) {
    tap.preventDefault();
    tap.stopPropagation();
    return;
  }
  const target = /** @type {Element} */ (tap.target);
  first = target.closest("button, a, input, summary") && !target.closest("[data-repeats]") ? tap : null;
}

export const ignoreDoubleTaps = () => addEventListener("click", filter, { capture: true });
