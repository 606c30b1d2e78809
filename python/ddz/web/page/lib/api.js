// Calls to the engine, and how each stands. A call that gets no reply is made again until it gets one.

import { redraw } from "./redraw.js";
import { transport } from "./transport.js";

/** @import {Progress, Refusal, Routes} from "./types.js" */

const MOST_KEPT = 200;
const RETRY_MS = 1500;
const PATIENCE_MS = 10_000; // of silence, before a call is made again. It doubles each time
const EVERY_LANGUAGE = "mul"; // so that a change of language asks nothing again
const PASSING_REASONS = ["server_busy", "server_failed", "out_of_time"];

/** @type {Set<Task>} */
const unanswered = new Set();

export const isConnectionLost = () => unanswered.size > 0;

/** One call at a time, and how it stands. */
export class Task {
  isPending = false;
  isCancelled = false;
  /** @type {Refusal | null} */
  refusal = null;
  /** @type {Progress | null} */
  progress = null;
  /** @type {(() => void) | null} asks again; none after a refusal that would only be repeated */
  retry = null;
  #abort = new AbortController();

  /** The refusal, if the fault is in what was sent, and not in how the server is doing. */
  get fault() {
    return this.retry ? null : this.refusal;
  }

  /**
   * @template {keyof Routes} Route
   * @param {Route} route
   * @param {object | null} body none for a GET
   * @param {(answer: Routes[Route]) => void} then is not called after a refusal, `clear` or `cancel`
   */
  async run(route, body, then) {
    this.clear();
    const { signal } = this.#abort;
    this.isPending = true;
    this.retry = () => this.run(route, body, then);
    redraw();
    let reply = await this.#send(route, body, PATIENCE_MS);
    for (let tries = 1; !reply && !signal.aborted; tries++) {
      unanswered.add(this);
      redraw();
      await pause();
      if (!signal.aborted) reply = await this.#send(route, body, PATIENCE_MS * 2 ** Math.min(tries, 3));
    }
    if (!reply || signal.aborted) return;
    this.clear();
    if (reply.status === 200) then(reply.json);
    else this.refusal = reply.json;
    if (reply.status === 400 && !PASSING_REASONS.includes(reply.json.reason)) this.retry = null;
    redraw();
  }

  /** @param {string} route @param {object | null} body @param {number} patience @returns a reply, or null */
  async #send(route, body, patience) {
    const call = new AbortController();
    const stop = () => call.abort();
    this.#abort.signal.addEventListener("abort", stop, { signal: call.signal });
    let timer = setTimeout(stop, patience);
    const onProgress = (/** @type {Progress} */ progress) => {
      if (call.signal.aborted) return;
      clearTimeout(timer);
      timer = setTimeout(stop, patience);
      unanswered.delete(this);
      this.progress = progress;
      redraw();
    };
    try {
      const reply = await transport.send({ route, body, language: EVERY_LANGUAGE, signal: call.signal, onProgress });
      const isFromEngine = reply.status === 200 || reply.json.message; // and not from a proxy
      return isFromEngine && reply.json.reason !== "server_stopped" ? reply : null;
    } catch {
      return null;
    } finally {
      clearTimeout(timer);
    }
  }

  /** The engine stops its search when the call is dropped. */
  clear() {
    this.#abort.abort();
    this.#abort = new AbortController();
    unanswered.delete(this);
    Object.assign(this, { isPending: false, isCancelled: false, refusal: null, progress: null });
  }

  cancel() {
    this.clear();
    this.isCancelled = true;
    redraw();
  }
}

/** It ends early if the network comes back. */
function pause() {
  return new Promise((resolve) => {
    setTimeout(resolve, RETRY_MS);
    addEventListener("online", resolve, { once: true });
  });
}

/** For a file of the page that failed to load. @param {() => void} action */
export async function whenConnected(action) {
  const probe = new Task();
  unanswered.add(probe);
  redraw();
  await pause();
  probe.run("limits", null, action);
}

/** @template Answer @typedef {Task & {answer?: Answer}} Query */

/** @type {Map<string, Query<any>>} by what was asked, so an answer can't be taken for that of another state */
const queries = new Map();
/** @type {Set<string>} */
const wanted = new Set();

/** @param {string} route @param {object | null} body */
const keyOf = (route, body) => JSON.stringify([route, body]);

/**
 * For a draw: the call is made once, and the page is redrawn when it is answered.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object | null} body
 * @returns {Query<Routes[Route]>}
 */
export function ask(route, body) {
  const known = recall(route, body);
  if (known) return known;
  const query = new Task();
  query.run(route, body, (answer) => Object.assign(query, { answer }));
  hold(keyOf(route, body), query);
  return query;
}

/**
 * As `ask`, if that call has been made. It makes none.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object | null} body
 * @returns {Query<Routes[Route]> | undefined}
 */
export function recall(route, body) {
  const key = keyOf(route, body);
  const query = queries.get(key);
  if (query) hold(key, query);
  return query;
}

/**
 * Saves a call whose answer came with another's.
 * @template {keyof Routes} Route
 * @param {Route} route
 * @param {object} body
 * @param {Routes[Route]} answer
 */
export function foresee(route, body, answer) {
  recall(route, body)?.clear();
  hold(keyOf(route, body), Object.assign(new Task(), { answer }));
}

/** @param {string} key @param {Query<unknown>} query */
function hold(key, query) {
  queries.delete(key); // the map is in the order of use
  queries.set(key, query);
  wanted.add(key);
}

/** After a draw: stops what it no longer asks for, and keeps the latest answers for Back. */
export function sweep() {
  const wasLost = isConnectionLost();
  for (const [key, query] of queries) {
    const isSettled = query.answer || query.fault;
    if (!wanted.has(key) && (!isSettled || queries.size > MOST_KEPT)) {
      query.clear();
      queries.delete(key);
    }
  }
  wanted.clear();
  if (wasLost !== isConnectionLost()) redraw();
}
