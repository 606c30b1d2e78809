import { go, link } from "../lib/address.js";
import { Task } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { addGame } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { stored } from "../lib/store.js";
import { toolButton } from "./button.js";
import { closeDialog } from "./dialog.js";
import { paste } from "./paste.js";
import { trouble } from "./status.js";

const MOST_BYTES = 100_000; // of a file that are sent: more than the server takes, so that it says so
const opening = new Task();

/** @param {Task} task @param {{text: string} | {base64: string}} source */
function open(task, source) {
  const { rules, ban } = stored.rules;
  task.run("read/game", { ...source, rules, ban }, ({ record, can_review }) => {
    closeDialog();
    const screen = can_review ? "review" : "play";
    go(link(screen, { game: addGame(record, screen) }));
  });
}

/** The server tells the encoding, so the bytes go as they are. @param {Event} event */
async function openFile(event) {
  const input = /** @type {HTMLInputElement} */ (event.target);
  const bytes = await input.files?.[0]?.slice(0, MOST_BYTES).arrayBuffer();
  input.value = "";
  if (bytes)
    open(opening, { base64: btoa(Array.from(new Uint8Array(bytes), (byte) => String.fromCharCode(byte)).join("")) });
}

/** Buttons that open a record, or a game as a person writes it down. */
export const openButtons = () => [
  toolButton("open", t("Open a file"), () =>
    /** @type {HTMLElement | null} */ (document.querySelector("input[type=file]"))?.click(),
  ),
  h("input", { type: "file", hidden: true, onchange: openFile }),
  paste({
    title: t("Paste a game"),
    help: t("A record, or a game as it is written down: three labelled hands, and then the moves."),
    example: t("landlord: 333444555666777889TJ\nnext: 3456789TTJJQQKKAA\nprevious: 899TJQQKKAA2222BR\n88, KK, pass"),
    read: (task, text) => open(task, { text }),
  }),
];

export const openingTrouble = () => trouble(opening);

/** @param {string} record */
export const saveButton = (record) =>
  toolButton("save", t("Save"), () => {
    const href = URL.createObjectURL(new Blob([`${record}\n`], { type: "application/json" }));
    const download = `ddz-${new Date().toISOString().slice(0, 19).replace(/\D/g, "")}.json`;
    Object.assign(document.createElement("a"), { href, download }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  });
