import { go, here, link } from "../lib/address.js";
import { Task } from "../lib/api.js";
import { addFile, addGame } from "../lib/games.js";
import { t } from "../lib/i18n.js";
import { setting } from "../lib/store.js";
import { closeDialog } from "./dialog.js";
import { openFileButton, saveFileButton } from "./files.js";
import { paste } from "./paste.js";
import { refusalNotice, waiting } from "./status.js";

const MOST_BYTES = 2 ** 22; // of a file that are sent: more than the server takes, so that it says so
const opening = new Task();
let reopen = (/** @type {string} */ _rules) => {};

/** The game is kept in any case, and shown if the person is still there. @param {{text: string} | {base64: string}} source @param {string} rules */
function open(source, rules, name = "") {
  const from = here();
  reopen = (other) => open(source, other, name);
  opening.run("read/games", { ...source, rules, ban: setting("ban") }, ({ games }) => {
    const [{ record, can_review }] = games;
    const screen = can_review ? "review" : "play";
    const kept =
      record && games.length === 1
        ? link(screen, { game: addGame(record, screen) })
        : link("review", { file: addFile(name, games) });
    if (here() !== from) return;
    closeDialog();
    go(kept);
  });
}

/** The engine tells the encoding, so the bytes go as they are. @param {File} file */
async function openFile(file) {
  const bytes = new Uint8Array(await file.slice(0, MOST_BYTES).arrayBuffer());
  open({ base64: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")) }, setting("rules"), file.name);
}

export const openingTrouble = () =>
  opening.fault ? refusalNotice(opening.fault, [], reopen) : waiting(opening, t("Reading…"));

/** Buttons that open records, other programs' logs, or a game as a person writes it down. */
export const openButtons = () => [
  openFileButton(t("Open a file"), "game", openFile),
  paste({
    title: t("Paste a game"),
    help: t("A record, a Botzone log, a DouZero history, or three labelled hands and then the moves."),
    example: t(
      "landlord: 33344455566677788910J\nnext: 34567891010JJQQKKAA\nprevious: 89910JQQKKAA2222BR\n88, KK, pass",
    ),
    read: (_, text) => open({ text }, setting("rules")),
    opened: () => opening.clear(),
    below: openingTrouble(),
  }),
];

/** @param {string} record */
export const saveButton = (record) => saveFileButton(t("Save"), "ddz", () => record);
