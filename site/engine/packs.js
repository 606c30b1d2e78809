// Fetches the engine's packs, each once. They are compressed already, so the server needn't do that.

import { INDEX } from "./index.js";

export const FIRST_PACKS = ["python", "start"];

const STALLED_MS = 30_000;

/** @type {Map<string, {loaded: number, blob: Promise<Blob>}>} */
const downloads = new Map();

/** @param {string[]} names @returns {Promise<Record<string, Blob>>} */
export async function fetchPacks(names) {
  return Object.fromEntries(await Promise.all(names.map(async (name) => [name, await fetchPack(name)])));
}

/** In bytes. @param {string[]} names */
export const progressOf = (names) => ({
  loaded: names.reduce((sum, name) => sum + (downloads.get(name)?.loaded ?? 0), 0),
  total: names.reduce((sum, name) => sum + INDEX.packs[name].bytes, 0),
});

/** @param {string} name */
function fetchPack(name) {
  const known = downloads.get(name);
  if (known) return known.blob;
  const download = { loaded: 0, blob: read(name, (bytes) => (download.loaded += bytes)) };
  downloads.set(name, download);
  download.blob.catch(() => downloads.delete(name));
  return download.blob;
}

/** @param {string} name @param {(bytes: number) => void} onChunk @returns {Promise<Blob>} */
async function read(name, onChunk) {
  const stalled = new AbortController();
  let timer = setTimeout(() => stalled.abort(), STALLED_MS);
  try {
    const response = await fetch(new URL(`${name}.pack`, import.meta.url), { priority: "low", signal: stalled.signal });
    if (!response.ok || !response.body) throw new Error(`${response.url} gave status ${response.status}`);
    const reader = response.body.getReader();
    const chunks = [];
    for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
      clearTimeout(timer);
      timer = setTimeout(() => stalled.abort(), STALLED_MS);
      chunks.push(chunk.value);
      onChunk(chunk.value.length);
    }
    const blob = new Blob(chunks);
    if (blob.size !== INDEX.packs[name].bytes) throw new Error(`${response.url} isn't whole`);
    return blob;
  } finally {
    clearTimeout(timer);
  }
}
