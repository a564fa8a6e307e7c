// Keeps the site's own files for use offline. It stores nothing else, and a link's settings are never part of a key.

/** The type checker is given the page's globals, not a service worker's. @type {any} */
const scope = self;
const PREFIX = `confusion-explorer ${scope.registration.scope} `;
const CACHE = PREFIX + RELEASE.name;
const PATIENCE_MS = 3000;

/** @param {string} path */
const address = (path) => new URL(path, scope.registration.scope).href;

/** All of a release, each file checked against its hash, or none of it. */
async function install() {
  const files = await Promise.all(
    Object.entries(RELEASE.files).map(async ([path, integrity]) => {
      const isPage = path === "./";
      const kept = isPage ? undefined : await caches.match(address(path));
      const response = kept ?? (await fetch(address(path), { integrity, cache: isPage ? "no-cache" : "default" }));
      return { path, response };
    }),
  );
  const cache = await caches.open(CACHE);
  await Promise.all(files.map(({ path, response }) => cache.put(address(path), response)));
  await scope.skipWaiting();
}

/** The release before this one stays, for tabs that are still open on it. */
async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** The newest page where the network gives it. A page names only its own release's files, so releases cannot mix. */
async function page() {
  const fresh = fetch(address("./"), { cache: "no-cache" }).catch(() => undefined);
  const soon = await Promise.race([fresh, new Promise((resolve) => setTimeout(resolve, PATIENCE_MS))]);
  const usable = soon?.ok && !soon.redirected ? soon : await caches.match(address("./"), { cacheName: CACHE });
  return usable ?? (await fresh) ?? Response.error();
}

/** @param {Request} request */
async function asset(request) {
  const kept = request.cache === "reload" ? undefined : await caches.match(request.url);
  if (kept) return kept;
  const response = await fetch(request);
  // The Parquet reader and the coding exercise's Python are large, so they are kept only once used.
  if (response.ok && RELEASE.onDemand.map(address).includes(request.url)) {
    const copy = response.clone();
    caches
      .open(CACHE)
      .then((cache) => cache.put(request.url, copy))
      .catch(() => {});
  }
  return response;
}

scope.oninstall = (/** @type {any} */ event) => event.waitUntil(install());
scope.onactivate = (/** @type {any} */ event) => event.waitUntil(activate());
scope.onfetch = (/** @type {any} */ event) => {
  const [path] = event.request.url.split(/[?#]/);
  if (event.request.mode === "navigate" && [address("./"), address("index.html")].includes(path))
    event.respondWith(page());
  else if (path.startsWith(address("assets/"))) event.respondWith(asset(event.request));
};
