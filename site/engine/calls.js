// The transport's end on the static site: it shares the calls between two engines in workers.
//
// The main engine takes every call that it can. The helper starts once a search is long, and takes the calls that
// would wait behind it. If a call would still have to wait, a long one is set aside for it, and made again afterwards.

import { CAN_RUN, Engine } from "./engine.js";
import { FIRST_PACKS, fetchPacks, progressOf } from "./packs.js";

/** @import {Call, Reply} from "../page/lib/transport.js" */

const LONG_MS = 300;
const HELPER_MS = 2000; // of one search, before the helper is started
const TICK_MS = 200;
const CANCELLED = 499;

/**
 * @typedef {object} Job
 * @property {Call} call
 * @property {(reply: Reply) => void} resolve
 * @property {(error: unknown) => void} reject
 * @property {Record<string, Blob>} packs those that it has turned out to need
 * @property {string | null} awaited the pack that is being fetched for it
 * @property {boolean} wasSetAside
 * @property {number} since when it began to wait, to run or to stop
 * @property {string} [told] the progress that it last heard of while it waited
 */

/** @typedef {{memoryMb: number, engine: Engine | null, job: Job | null}} Lane */

// A table that grows needs half as much again, and an engine has some 45 MB besides. Both must fit in 256.
/** @type {Lane} */
const main = { memoryMb: 64, engine: null, job: null };
/** @type {Lane} */
const helper = { memoryMb: 16, engine: null, job: null };

/** @type {Set<Job>} those that aren't running, the oldest first */
const waiting = new Set();
let ticker = 0;

export const isReady = () => Boolean(main.engine?.isReady);
export const isIdle = () => waiting.size === 0 && !main.job && !helper.job;

/** Loads the engine ahead of the first call. */
export const prepare = () => start(main);

/** @param {Call} call @returns {Promise<Reply>} */
export function send(call) {
  return new Promise((resolve, reject) => {
    if (!CAN_RUN) throw new Error("this browser can't run the engine");
    call.signal.throwIfAborted();
    /** @type {Job} */
    const job = { call, resolve, reject, packs: {}, awaited: null, wasSetAside: false, since: performance.now() };
    call.signal.addEventListener("abort", () => {
      reject(call.signal.reason);
      waiting.delete(job);
      for (const lane of [main, helper]) if (lane.job === job) stop(lane);
    });
    waiting.add(job);
    ticker ||= setInterval(tick, TICK_MS);
    assign();
  });
}

/** @param {Lane} lane */
async function start(lane) {
  if (lane.engine && !lane.engine.isBroken) return;
  try {
    lane.engine = new Engine(lane.memoryMb);
    await lane.engine.start();
    assign();
  } catch (error) {
    if (lane !== main) return;
    for (const job of waiting) job.reject(error); // the page asks again
    waiting.clear();
  }
}

/** @param {Lane} lane */
const isFree = ({ engine, job }) => engine?.isReady && !engine.isBroken && !job;

/** @param {Lane} lane @param {number} ms */
const hasRunFor = ({ job }, ms) => job && performance.now() - job.since >= ms;

/** The next call had better wait for that than go to the helper, whose table is small. @param {Lane} lane */
function stop({ engine, job }) {
  if (!engine || !job || engine.isStopping) return;
  job.since = performance.now();
  engine.stop();
}

function assign() {
  const jobs = [...waiting].filter((job) => !job.awaited);
  if (jobs.length === 0) return;
  if (!main.job) start(main);
  const urgent = jobs.find((job) => !job.wasSetAside);
  if (isFree(main)) return run(main, urgent ?? jobs[0]);
  if (!urgent || !hasRunFor(main, LONG_MS)) return;
  if (isFree(helper)) return run(helper, urgent);
  const lane = helper.job ? helper : main;
  if (hasRunFor(lane, LONG_MS)) stop(lane);
}

/** @param {Lane} lane @param {Job} job */
async function run(lane, job) {
  waiting.delete(job);
  lane.job = job;
  job.since = performance.now();
  try {
    const { reply, needs } = await /** @type {Engine} */ (lane.engine).run(job.call, job.packs);
    if (reply && reply.status !== CANCELLED) job.resolve(reply);
    else if (!job.call.signal.aborted) putBack(job, needs);
  } catch (error) {
    job.reject(error);
  }
  lane.job = null;
  assign();
}

/** @param {Job} job @param {string} [pack] that it needs; else it was set aside */
async function putBack(job, pack) {
  job.since = performance.now();
  job.wasSetAside ||= !pack;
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
  if (hasRunFor(main, HELPER_MS) && main.engine?.isSearching && !helper.engine) start(helper);
  if (helper.engine?.isBroken && !helper.job && !main.job) helper.engine = null;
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
