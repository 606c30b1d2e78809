// Keeps the site for offline use. A version is installed only if every one of its files came, with the right hash.
// It is then what the site opens as. A page that is open already goes on with its own version, which its requests name.

/** @typedef {{query: string, files: Record<string, string>}} Version `files` has each file's hash, by its path */

/** @type {Version} The build fills it in. */
const CURRENT = { query: "", files: {} };

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Other sites may share the origin.
const FILES = `ddz files ${scope}`;
const VERSIONS = `ddz versions ${scope}`;

/** Files are kept by their hashes, so versions lie side by side, and an update fetches only what has changed. */
const keyOf = (/** @type {string} */ hash) => `${scope}kept/${encodeURIComponent(hash)}`;

/** @param {string} path @param {string} integrity @returns {Promise<Response>} */
async function kept(path, integrity) {
  const cache = await caches.open(FILES);
  const found = await cache.match(keyOf(integrity));
  if (found) return found;
  const url = `${scope}${path}`;
  const fetched = await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
  // A copy, since a page can't be opened from a response that was redirected.
  const headers = { "content-type": fetched.headers.get("content-type") ?? "application/octet-stream" };
  const copy = new Response(await fetched.blob(), { headers });
  await cache.put(keyOf(integrity), copy.clone());
  return copy;
}

async function install() {
  await Promise.all(Object.entries(CURRENT.files).map(([path, hash]) => kept(path, hash)));
  await (await caches.open(VERSIONS)).put(`${scope}${CURRENT.query}`, new Response(JSON.stringify(CURRENT)));
  await worker.skipWaiting();
}

/** A page's file has its version in the query, and an engine's in its path. @param {Version} version */
const has = (version, /** @type {string} */ path, /** @type {string} */ query) =>
  Object.hasOwn(version.files, path) && (!query || query === version.query);

/** @param {Request} request @param {string} path @param {string} query */
async function ofAnotherVersion(request, path, query) {
  for (const stored of await (await caches.open(VERSIONS)).matchAll()) {
    const version = await stored.json();
    if (has(version, path, query)) return kept(path, version.files[path]);
  }
  return fetch(request);
}

/** Only once no page may need them, and no newer version is on its way. */
async function forgetOtherVersions() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const { installing, waiting } = worker.registration;
  if (installing || waiting || pages.filter((page) => page.url.startsWith(scope)).length > 1) return;
  const wanted = new Set([`${scope}${CURRENT.query}`, ...Object.values(CURRENT.files).map(keyOf)]);
  for (const cache of await Promise.all([caches.open(VERSIONS), caches.open(FILES)])) {
    for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
  }
}

worker.addEventListener("install", (event) => event.waitUntil(install()));

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

// A page says which version it is.
worker.addEventListener("message", (event) => {
  if (event.data === CURRENT.query) event.waitUntil(forgetOtherVersions());
});

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = `${origin}${pathname}`.slice(scope.length) || "index.html";
  const query = request.mode === "navigate" ? "" : search;
  if (has(CURRENT, path, query)) event.respondWith(kept(path, CURRENT.files[path]));
  else if (request.mode !== "navigate") event.respondWith(ofAnotherVersion(request, path, query));
});
