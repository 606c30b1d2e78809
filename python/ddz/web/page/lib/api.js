// Calls to the engine, and how each stands.

import { capitalized, language } from "./i18n.js";
import { redraw } from "./redraw.js";
import { transport } from "./transport.js";

/** @import {Progress, Routes} from "./types.js" */

const MOST_KEPT = 100;
const RETRY_MS = 1500;

export const connection = { isLost: false };

/** One request at a time, and how it stands. */
export class Task {
  isPending = false;
  isCancelled = false;
  error = "";
  /** @type {Progress | null} */
  progress = null;
  /** @type {(() => void) | null} asks again */
  retry = null;
  #abort = new AbortController();

  /**
   * @template {keyof Routes} Path
   * @param {Path} path
   * @param {object | null} body none for a GET
   * @param {(answer: Routes[Path]) => void} then is not called after a refusal, a failure or `cancel`
   */
  async run(path, body, then) {
    this.clear();
    const { signal } = this.#abort;
    this.isPending = true;
    this.retry = () => this.run(path, body, then);
    redraw();
    const last = await this.#post(path, body, signal).catch(() => null);
    if (signal.aborted) return;
    this.isPending = false;
    this.progress = null;
    if (last?.answer) then(last.answer);
    else if (last?.refusal?.message) this.error = capitalized(last.refusal.message);
    else loseConnection(() => signal.aborted || this.retry?.());
    if (last?.refusal && !["server_busy", "server_stopped"].includes(last.refusal.reason)) this.retry = null;
    redraw();
  }

  /** @param {string} path @param {object | null} body @param {AbortSignal} signal */
  async #post(path, body, signal) {
    const onProgress = (/** @type {Progress} */ progress) => {
      this.progress = progress;
      redraw();
    };
    const { status, json } = await transport.send({ route: path, body, language, signal, onProgress });
    if (status === 200) return { answer: json };
    return json.reason === "server_stopped" ? null : { refusal: json };
  }

  /** The server stops its search when the request is dropped. */
  clear() {
    this.#abort.abort();
    this.#abort = new AbortController();
    Object.assign(this, { isPending: false, isCancelled: false, error: "", progress: null });
  }

  cancel() {
    this.clear();
    this.isCancelled = true;
    redraw();
  }
}

/** @template Answer @typedef {Task & {answer?: Answer}} Query */

/** @type {Map<string, Query<any>>} */
const queries = new Map();
/** @type {Set<string>} */
const asked = new Set();

/**
 * For a draw: the request is made once, and the page is redrawn when it is answered.
 * @template {keyof Routes} Path
 * @param {Path} path
 * @param {object | null} body
 * @returns {Query<Routes[Path]>}
 */
export function ask(path, body) {
  const key = JSON.stringify([language, path, body]);
  /** @type {Query<Routes[Path]>} */
  const query = queries.get(key) ?? new Task();
  if (!queries.delete(key)) query.run(path, body, (answer) => Object.assign(query, { answer }));
  queries.set(key, query);
  asked.add(key);
  return query;
}

/** After a draw: stops what it no longer asks for, and keeps the latest answers for Back. */
export function sweep() {
  for (const [key, query] of queries) {
    if (!asked.has(key) && (!query.answer || queries.size > MOST_KEPT)) {
      query.clear();
      queries.delete(key);
    }
  }
  asked.clear();
}

/** @type {(() => unknown)[]} */
const waiting = [];

/** @param {() => unknown} whenBack */
export async function loseConnection(whenBack) {
  waiting.push(whenBack);
  if (connection.isLost) return;
  connection.isLost = true;
  redraw();
  const probe = { route: "limits", body: null, language, signal: new AbortController().signal, onProgress() {} };
  do await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  while ((await transport.send(probe).catch(() => null))?.status !== 200);
  connection.isLost = false;
  for (const again of waiting.splice(0)) again();
  redraw();
}
