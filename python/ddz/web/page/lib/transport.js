// The one way to the engine. Everything else in the page knows only routes and their JSON.
// It has two ends: HTTP to `ddz serve`, and on the static site a worker, whose module the document names.

/** @import {Progress} from "./types.js" */

/**
 * @typedef {object} Call
 * @property {string} route as in "game/turn"
 * @property {object | null} body none for a GET
 * @property {string} language of the messages in the reply
 * @property {AbortSignal} signal stops the search
 * @property {(progress: Progress) => void} onProgress is called now and then during a long search
 */

/** @typedef {{status: number, json: any}} Reply with status 200 the answer, and else a refusal's `reason` and `message` */

const LINES = "application/x-ndjson";

export const transport = {
  /**
   * It rejects if no reply came, or the call was aborted. No call changes anything, so any can be made again.
   * @param {Call} call
   * @returns {Promise<Reply>}
   */
  async send(call) {
    const engine = document.querySelector('meta[name="ddz-engine"]')?.getAttribute("content");
    return engine ? (await import(new URL(engine, document.baseURI).href)).send(call) : overHttp(call);
  },
};

/** @param {Call} call @returns {Promise<Reply>} */
async function overHttp({ route, body, language, signal, onProgress }) {
  const response = await fetch(`api/${route}`, {
    headers: { accept: LINES, "accept-language": language, "content-type": "application/json" },
    signal,
    ...(body && { method: "POST", body: JSON.stringify(body) }),
  });
  if (!response.body || response.headers.get("content-type") !== LINES) {
    return { status: response.status, json: await response.json() };
  }
  for await (const line of jsonLines(response.body)) {
    if (line.progress) onProgress(line.progress);
    else return line.answer ? { status: 200, json: line.answer } : { status: 400, json: line.refusal };
  }
  throw new Error("the reply was cut short");
}

/** @param {ReadableStream<Uint8Array>} stream */
async function* jsonLines(stream) {
  const reader = stream.getReader();
  const decoder = new TextDecoder();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + decoder.decode(chunk.value, { stream: true })).split("\n");
    rest = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}
