// The page's handle on the worker, which answers one call at a time.

import { FIRST_PACKS, fetchPacks } from "./packs.js";

/** @import {Call, Reply} from "../page/lib/transport.js" */
/** @import {Progress} from "../page/lib/types.js" */

/**
 * @typedef {object} Order to the worker. The first has no call, and starts it
 * @property {Record<string, Blob>} packs
 * @property {{route: string, body: string, language: string, ticket: string}} [call]
 */

/** @typedef {{progress?: Progress, reply?: Reply, needs?: string, failure?: string}} Report from the worker */

const START_MS = 120_000; // Pyodide doesn't say if the browser refuses its WebAssembly
const STOP_MS = 10_000;

// A module with one function, which returns a vector. A browser that takes it has the rest of what Pyodide needs.
const SIMD = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11];

export const CAN_RUN =
  "DecompressionStream" in window && "WebAssembly" in window && WebAssembly.validate(new Uint8Array(SIMD));

export class Engine {
  isReady = false;
  isBroken = false;
  #isStopping = false;
  #worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
  #ticket = "";
  #timer = 0;
  /** @type {(report: Report) => void} */
  #listener = () => {};

  constructor() {
    this.#worker.onmessage = ({ data }) => (data.failure ? this.#break(data.failure) : this.#listener(data));
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#break(event.message ?? "the worker didn't load");
    };
  }

  async start() {
    const packs = await fetchPacks(FIRST_PACKS).catch((error) => {
      this.#break(String(error));
      throw error;
    });
    this.#timer = setTimeout(() => this.#break("the engine didn't start"), START_MS);
    await this.#order({ packs }, () => {});
    this.isReady = true;
  }

  /** It rejects if the engine breaks. @param {Call} call @param {Record<string, Blob>} packs that the call needs */
  async run({ route, body, language, onProgress }, packs) {
    this.#ticket = URL.createObjectURL(new Blob(["go on"]));
    const call = { route, body: JSON.stringify(body ?? {}), language, ticket: this.#ticket };
    try {
      return await this.#order({ packs, call }, onProgress);
    } finally {
      URL.revokeObjectURL(this.#ticket);
      this.#isStopping = false;
    }
  }

  /** The call ends soon, as a rule with the refusal "cancelled". If it doesn't, the worker is ended. */
  stop() {
    if (this.#isStopping) return;
    this.#isStopping = true;
    URL.revokeObjectURL(this.#ticket);
    this.#timer = setTimeout(() => this.#break("the call didn't stop"), STOP_MS);
  }

  /** @param {Order} order @param {(progress: Progress) => void} onProgress @returns {Promise<Report>} */
  #order(order, onProgress) {
    return new Promise((resolve, reject) => {
      this.#listener = (report) => {
        if (report.progress) return onProgress(report.progress);
        clearTimeout(this.#timer);
        if (report.failure) reject(new Error(report.failure));
        else resolve(report);
      };
      if (this.isBroken) this.#listener({ failure: "the worker didn't load" });
      else this.#worker.postMessage(order);
    });
  }

  /** @param {string} failure */
  #break(failure) {
    this.isBroken = true;
    this.#worker.terminate();
    this.#listener({ failure });
  }
}
