// The engine: Python, the compiled core and the service. The page fetches the packs, and hands them over.

import "./pyodide.asm.js";
import { INDEX } from "./index.js";
import { loadPyodide } from "./pyodide.js";
import { startPython, write } from "./python.js";

/** @import {Order, Report} from "./engine.js" */

const EMPTY_ZIP = new Uint8Array([0x50, 0x4b, 5, 6, ...Array(18).fill(0)]);
const indexURL = new URL(".", import.meta.url).href;

/** @type {Map<string, string>} the pack of each file that isn't here yet */
const awaited = new Map();
/** @type {{pyodide: any, host: any}} */
let python;

const report = (/** @type {Report} */ message) => postMessage(message);

const inflated = (/** @type {Blob} */ pack) =>
  new Response(pack.stream().pipeThrough(new DecompressionStream("gzip")), {
    headers: { "content-type": "application/wasm" },
  });

/** A pack is its files one after another. @param {string} name @param {Blob} pack */
async function filesOf(name, pack) {
  const bytes = new Uint8Array(await inflated(pack).arrayBuffer());
  let end = 0;
  return Object.entries(INDEX.packs[name].files).map(([path, size]) => {
    end += size;
    return /** @type {[string, Uint8Array]} */ ([path, bytes.subarray(end - size, end)]);
  });
}

/** @param {Record<string, Blob>} packs */
async function start(packs) {
  const files = await filesOf("start", packs.start);
  for (const [name, pack] of Object.entries(INDEX.packs)) {
    if (!(name in packs)) for (const path of Object.keys(pack.files)) awaited.set(path, name);
  }
  // Pyodide takes its two files only by address. This way it can fetch nothing else.
  globalThis.fetch = async (url) => (String(url).endsWith(".wasm") ? inflated(packs.python) : new Response(EMPTY_ZIP));
  python = await startPython(loadPyodide, { indexURL, stdLibURL: `${indexURL}empty.zip` }, INDEX.lock, (fileSystem) => {
    write(fileSystem, files);
    write(
      fileSystem,
      Array.from(awaited.keys(), (path) => [path, new Uint8Array()]),
    );
  });
  python.host.watch_files((/** @type {string} */ path) => awaited.get(path));
  Object.assign(globalThis, { pyodide: python.pyodide }); // for the browser's console, and for tests
}

/** @param {Record<string, Blob>} packs */
async function install(packs) {
  for (const [name, pack] of Object.entries(packs)) {
    if (![...awaited.values()].includes(name)) continue;
    const files = await filesOf(name, pack);
    write(python.pyodide.FS, files);
    for (const [path] of files) awaited.delete(path);
  }
}

/**
 * A busy worker gets no messages, and shared memory needs headers that a plain file server doesn't send. So a call has
 * a blob's address, which the page revokes to stop it.
 * @param {string} ticket
 */
function isRevoked(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/** @param {Order} order @returns {Promise<Report>} */
async function obey({ packs, call }) {
  if (!call) return start(packs).then(() => ({}));
  await install(packs);
  const onProgress = (/** @type {string} */ text) => report({ progress: JSON.parse(text) });
  const { route, body, language, ticket } = call;
  return JSON.parse(python.host.answer(route, body, language, onProgress, () => isRevoked(ticket)));
}

addEventListener("message", ({ data }) =>
  obey(data).then(report, (error) => {
    console.error(error);
    report({ failure: String(error) });
  }),
);
