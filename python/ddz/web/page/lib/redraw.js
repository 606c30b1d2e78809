// Whatever changes state calls `redraw`. A draw also says which keys it answers to.

let draw = () => {};
let isDue = false;
let wantsFocus = false;
/** @type {((key: string) => boolean | undefined)[]} */
let keyHandlers = [];

const primaryButton = () => /** @type {HTMLElement | null} */ (document.querySelector(".dock .primary"));

/** @param {() => void} drawPage */
export function drawWith(drawPage) {
  draw = drawPage;
  redraw();
}

export function redraw() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    const focused = document.activeElement;
    isDue = false;
    keyHandlers = [];
    draw();
    if (focused && !focused.isConnected) wantsFocus = true;
    const primary = primaryButton();
    if (wantsFocus && primary) {
      primary.focus({ preventScroll: true });
      wantsFocus = false;
    }
  });
}

/**
 * A handler for an event, which redraws afterwards.
 * @template {unknown[]} Values
 * @param {(...values: Values) => unknown} change
 */
export function redrawing(change) {
  return (/** @type {Values} */ ...values) => {
    change(...values);
    redraw();
  };
}

/** @param {(key: string) => boolean | undefined} handler gets a letter in upper case, and says if it took the key */
export function onKey(handler) {
  keyHandlers.push(handler);
}

/** @param {string} key @param {() => void} action */
export function shortcut(key, action) {
  onKey((pressed) => {
    if (pressed === key) action();
    return pressed === key;
  });
}

addEventListener("keydown", (event) => {
  const target = /** @type {Element} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || target.closest("textarea, select, dialog")) return;
  if (event.repeat && ["Enter", " ", "p", "P"].includes(event.key)) return event.preventDefault(); // a held key acts once
  if (target.closest("input") && event.key.startsWith("Arrow")) return;
  if (event.key === "Enter" && target === document.body) primaryButton()?.click();
  const isLetter = /^[а-яё]$/i.test(event.key) && event.code.startsWith("Key"); // by its place on a Russian keyboard
  const key = isLetter ? event.code.slice(3) : event.key.length === 1 ? event.key.toUpperCase() : event.key;
  if (keyHandlers.some((handler) => handler(key))) {
    event.preventDefault();
    wantsFocus = true; // so that Enter goes on
    redraw();
  }
});
