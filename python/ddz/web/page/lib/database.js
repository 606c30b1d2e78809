// Values by key in IndexedDB, which every tab shares. A change shows in `values` at once. It is then made again to what
// the database holds by then, in one transaction, so that it never undoes what another tab has written.

import { redraw } from "./redraw.js";

/** @typedef {Record<string, any>} Values by key; `undefined` for none */
/** @typedef {{keys: string[], change: (found: Values) => Values}} Update */

const NAME = "ddz";
const VERSION = 2;
const STORE = "entries";

const otherTabs = new BroadcastChannel(NAME);

/** @type {Map<string, any>} as last read or written */
let saved = new Map();
/** @type {Update[]} */
const unsaved = [];
/** @type {Map<string, any>} with the unsaved updates made */
export let values = new Map();
/** Whether the browser refuses to keep anything, is full, or keeps what a later release wrote. */
export let isForgetful = false;

/** @type {IDBDatabase | null} */
let database = null;
let work = Promise.resolve();

/**
 * @param {string[]} keys those that `change` reads
 * @param {Update["change"]} change gives the values to write. It is called more than once, so it does nothing else
 */
export function update(keys, change) {
  unsaved.push({ keys, change });
  apply(values, { keys, change });
  work = work.then(save);
  redraw();
}

/** Reads it all afresh. */
export function load() {
  work = work.then(read);
  return work;
}

otherTabs.onmessage = load;
document.addEventListener("visibilitychange", load); // a tab that was frozen has missed messages

/** @param {Map<string, any>} map @param {Update} update @returns the keys that it wrote */
function apply(map, { keys, change }) {
  const written = change(Object.fromEntries(keys.map((key) => [key, map.get(key)])));
  for (const [key, value] of Object.entries(written)) {
    if (value === undefined) map.delete(key);
    else map.set(key, value);
  }
  return Object.keys(written);
}

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @param {IDBTransactionMode} mode */
async function openStore(mode) {
  if (!database) {
    const opening = indexedDB.open(NAME, VERSION);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
    database = await resultOf(opening);
    database.onversionchange = disconnect;
    database.onclose = disconnect;
  }
  return database.transaction(STORE, mode).objectStore(STORE);
}

function disconnect() {
  database?.close();
  database = null;
}

/** The next use connects afresh, since Safari drops the connections of a tab in the background. */
function fail() {
  disconnect();
  isForgetful = true;
  redraw();
}

function show() {
  isForgetful = false;
  values = new Map(saved);
  for (const each of unsaved) apply(values, each);
  redraw();
}

async function read() {
  if (isForgetful && unsaved.length > 0) return save(); // what only this tab holds is not wound back
  try {
    const store = await openStore("readonly");
    const [keys, found] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    saved = new Map(keys.map((key, at) => [String(key), found[at]]));
    show();
  } catch {
    fail();
  }
}

/** Updates that fail wait for the next try. */
async function save() {
  const updates = [...unsaved];
  if (!updates.length) return;
  try {
    for (const [key, value] of await written(updates)) {
      if (value === undefined) saved.delete(key);
      else saved.set(key, value);
    }
  } catch {
    return fail();
  }
  unsaved.splice(0, updates.length);
  otherTabs.postMessage("changed");
  if (isForgetful) load();
  show();
}

/** @param {Update[]} updates @returns {Promise<[string, any][]>} all that they read or wrote, once it is committed */
async function written(updates) {
  const store = await openStore("readwrite");
  const keys = [...new Set(updates.flatMap((each) => each.keys))];
  const found = await Promise.all(keys.map((key) => resultOf(store.get(key))));
  const map = new Map(keys.map((key, at) => [key, found[at]]));
  const changed = new Set(updates.flatMap((each) => apply(map, each)));
  await new Promise((resolve, reject) => {
    store.transaction.oncomplete = resolve;
    store.transaction.onabort = reject;
    for (const key of changed) map.has(key) ? store.put(map.get(key), key) : store.delete(key);
  });
  return [...keys, ...changed].map((key) => [key, map.get(key)]);
}
