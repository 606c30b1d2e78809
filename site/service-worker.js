// Keeps the site for offline use. A version is installed only if every one of its files came, with the right hash.
// It serves only its own files, and takes over only when no page of the version before is in use.

/** @type {Record<string, string>} The build fills in each file's hash, by its path. */
const FILES = {};

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const CACHE = `ddz ${scope}`; // other sites may share the origin

/** Files are kept by their hashes, so two versions lie side by side, and an update fetches only what has changed. */
const keyOf = (/** @type {string} */ path) => `${scope}kept/${encodeURIComponent(FILES[path])}`;

/** @param {string} path @returns {Promise<Response>} */
async function kept(path) {
  const cache = await caches.open(CACHE);
  const found = await cache.match(keyOf(path));
  if (found) return found;
  const integrity = FILES[path];
  const url = `${scope}${path}`;
  const fetched = await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
  // A copy, since a page can't be opened from a response that was redirected.
  const headers = { "content-type": fetched.headers.get("content-type") ?? "application/octet-stream" };
  const copy = new Response(await fetched.blob(), { headers });
  await cache.put(keyOf(path), copy.clone());
  return copy;
}

async function forgetOtherVersions() {
  const cache = await caches.open(CACHE);
  const wanted = new Set(Object.keys(FILES).map(keyOf));
  for (const key of await cache.keys()) if (!wanted.has(key.url)) await cache.delete(key);
}

async function takeOverIfAlone() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  if (pages.filter((page) => page.url.startsWith(scope)).length <= 1) await worker.skipWaiting();
}

worker.addEventListener("install", (event) => event.waitUntil(Promise.all(Object.keys(FILES).map(kept))));

worker.addEventListener("message", (event) => event.waitUntil(takeOverIfAlone()));

worker.addEventListener("activate", (event) => {
  // What a still newer version is fetching must stay.
  const tidied = worker.registration.installing ? Promise.resolve() : forgetOtherVersions();
  event.waitUntil(tidied.then(() => worker.clients.claim()));
});

worker.addEventListener("fetch", (event) => {
  const [url] = event.request.url.split(/[?#]/);
  if (event.request.method !== "GET" || !url.startsWith(scope)) return;
  const path = url.slice(scope.length) || "index.html";
  if (Object.hasOwn(FILES, path)) event.respondWith(kept(path));
});
