import { BadBackup, exported, importBackup } from "../lib/backup.js";
import { h } from "../lib/dom.js";
import { t, tn } from "../lib/i18n.js";
import { openFileButton, saveFileButton } from "./files.js";
import { panel } from "./layout.js";
import { notice } from "./notice.js";
import { paste } from "./paste.js";
import { copyButton } from "./share.js";

/** @import {Child} from "../lib/dom.js" */

/** @type {Child} */
let outcome = null;

/** @param {string} text */
function take(text) {
  try {
    outcome = notice(
      "note",
      tn("Imported, with {count} new game.", "Imported, with {count} new games.", importBackup(text)),
    );
  } catch (error) {
    if (!(error instanceof BadBackup)) throw error;
    outcome = notice("bad", error.message);
  }
}

/** As a file or as text, since the browsers inside apps can't download. */
export function backupPanel() {
  const exporting = copyButton({
    icon: "save",
    title: t("Export"),
    help: t("All your games, progress and settings. Copy this text, or save it as a file."),
    text: exported,
    below: h("div.tools", null, saveFileButton(t("Save as a file"), "ddz-page", exported)),
  });
  const opening = openFileButton(t("Open a file"), "backup", async (file) => take(await file.text()));
  const importing = paste({
    title: t("Import"),
    help: t("Paste an export, or open its file. It is added to what is here."),
    example: "",
    read: (_, text) => take(text),
    opened: () => {
      outcome = null;
    },
    below: [h("div.tools", null, opening), outcome],
  });
  return panel(
    t("Backup"),
    h("p.muted", null, t("A browser may clear a site that you haven't opened for a week.")),
    h("div.tools", null, exporting, importing),
  );
}
