// The transport's end on the static site: it gives the calls to the engine in its worker, one at a time.
//
// A second engine would take over 100 MB more. So a long call is set aside for one that waits, and made again afterwards.

import { CAN_RUN, Engine } from "./engine.js";
import { FIRST_PACKS, fetchPacks, progressOf } from "./packs.js";

/** @import {Call, Reply} from "../page/lib/transport.js" */

const LONG_MS = 300; // a call that has run this long makes way for a new one
const SEARCH_MS = 3000; // one that was set aside after this long is no move, and waits its turn
const TICK_MS = 100;
const CANCELLED = 499;

/**
 * @typedef {object} Job
 * @property {Call} call
 * @property {(reply: Reply) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {Record<string, Blob>} packs those that it has turned out to need
 * @property {string | null} awaited the pack that is being fetched for it
 * @property {number} lostMs how long it had run when it was last set aside
 * @property {number} since when it began to wait, or to run
 * @property {string} [told] the progress that it last heard of while it waited
 */

/** @type {Engine | null} */
let engine = null;
/** @type {Job | null} */
let running = null;
/** @type {Set<Job>} the oldest first */
const waiting = new Set();
let ticker = 0;

export const isReady = () => Boolean(engine?.isReady && !engine.isBroken);
export const isIdle = () => waiting.size === 0 && !running;

/** @param {Call} call @returns {Promise<Reply>} */
export function send(call) {
  return new Promise((resolve, reject) => {
    if (!CAN_RUN) throw new Error("this browser can't run the engine");
    call.signal.throwIfAborted();
    /** @type {Job} */
    const job = { call, resolve, reject, packs: {}, awaited: null, lostMs: 0, since: performance.now() };
    call.signal.addEventListener("abort", () => {
      reject(call.signal.reason);
      waiting.delete(job);
      if (running === job) engine?.stop();
    });
    waiting.add(job);
    ticker ||= setInterval(tick, TICK_MS);
    assign();
  });
}

/** Starts an engine, unless there is one that works. */
export async function prepare() {
  if (engine && !engine.isBroken) return;
  try {
    engine = new Engine();
    await engine.start();
    assign();
  } catch (error) {
    for (const job of waiting) job.reject(error); // the page asks again
    waiting.clear();
  }
}

/** Calls that have been set aside take turns that double, so a move that takes a second still gets past a search. */
function assign() {
  const [next] = [...waiting].filter((job) => !job.awaited).sort((one, other) => one.lostMs - other.lostMs);
  if (!next) return;
  if (running) {
    const turnMs = Math.max(LONG_MS, 2 * next.lostMs);
    if (next.lostMs < SEARCH_MS && performance.now() - running.since >= turnMs) engine?.stop();
  } else if (isReady()) run(next);
  else prepare();
}

/** @param {Job} job */
async function run(job) {
  waiting.delete(job);
  running = job;
  job.since = performance.now();
  try {
    const { reply, needs } = await /** @type {Engine} */ (engine).run(job.call, job.packs);
    if (reply && reply.status !== CANCELLED) job.resolve(reply);
    else if (!job.call.signal.aborted) putBack(job, needs);
  } catch (error) {
    job.reject(error);
  }
  running = null;
  assign();
}

/** @param {Job} job @param {string} [pack] that it needs; else it was set aside */
async function putBack(job, pack) {
  if (!pack) job.lostMs = Math.max(job.lostMs, performance.now() - job.since);
  job.since = performance.now();
  waiting.add(job);
  if (!pack) return;
  job.awaited = pack;
  try {
    Object.assign(job.packs, await fetchPacks([pack]));
    job.awaited = null;
    assign();
  } catch (error) {
    waiting.delete(job);
    job.reject(error);
  }
}

/** A call that waits hears of it, or the page would take the silence for an outage. */
function tick() {
  if (isIdle()) {
    clearInterval(ticker);
    ticker = 0;
  }
  assign();
  for (const job of waiting) {
    const progress = progressOfWaiting(job);
    const text = JSON.stringify(progress);
    if (progress && text !== job.told) job.call.onProgress(progress); // each time, the page is drawn again
    job.told = text;
  }
}

/** It changes at least once a second. @param {Job} job */
function progressOfWaiting({ awaited, since }) {
  const waited = { seconds: Math.floor((performance.now() - since) / 1000), nodes: 0, moves_done: 0, moves_total: 0 };
  if (!awaited && isReady()) return waited.seconds > 0 ? waited : null;
  const { loaded, total } = progressOf(awaited ? [awaited] : FIRST_PACKS);
  return { ...waited, moves_done: loaded, moves_total: total, is_loading: true };
}
