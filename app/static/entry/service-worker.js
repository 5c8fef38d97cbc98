/**
 * The service worker. It answers for pages that the network does not bring, and for static files.
 *
 * It stores only what is the same for everybody: no answer of the API, and no page that was
 * rendered for a player. The server puts `release` in front of this script.
 */

/**
 * @typedef {object} Release
 * @property {string} version
 * @property {Record<string, string>} games The HTML of each solo game's page, by its path.
 * @property {string} home The HTML that stands in for any other page.
 * @property {Record<string, string>} headers For those pages.
 * @property {string[]} files The URLs of all that they load.
 */

/**
 * TypeScript cannot check a worker's globals beside a page's, so these are the ones in use.
 *
 * @typedef {object} WorkerScope
 * @property {Release} release
 * @property {ServiceWorkerRegistration} registration
 * @property {{claim(): Promise<void>}} clients
 * @property {() => Promise<void>} skipWaiting
 * @property {(type: string, listener: (event: WorkerEvent) => void) => void} addEventListener
 *
 * @typedef {object} WorkerEvent
 * @property {Request} request
 * @property {(task: Promise<unknown>) => void} waitUntil
 * @property {(response: Promise<Response>) => void} respondWith
 */

const worker = /** @type {WorkerScope} */ (/** @type {unknown} */ (self));
const { release, registration } = worker;
const ROOT = new URL(registration.scope).pathname;
const CACHE_PREFIX = `afterglow ${ROOT} `;
/** A page that stays open through upgrades goes on loading its own release's files. */
const RELEASES_KEPT = 3;
const PARALLEL_DOWNLOADS = 3;
const PAGE_TIMEOUT_MS = 6000;
/** What a proxy answers for a site that is down. */
const GATEWAY_ERRORS = [502, 504];
/** Any other parameter asks for a challenge, a wall or a room, which only the server can deal. */
const OFFLINE_PARAMETERS = ["play", "mode", "variant", "song", "level", "then"];

/** Stores every file of the release, or fails and leaves the earlier worker in charge. */
async function install() {
  const name = CACHE_PREFIX + release.version;
  const [cache, waiting] = [await caches.open(name), [...release.files]];
  const download = async () => {
    for (let url = waiting.pop(); url; url = waiting.pop()) {
      if (await cache.match(url, { ignoreVary: true })) continue;
      const response = await fetch(url);
      // A server that has been upgraded meanwhile sends its own file, and marks it so.
      if (!response.ok || response.headers.get("Cache-Control") === "no-cache") {
        throw new Error(`The server does not have ${url}`);
      }
      await cache.put(url, response);
    }
  };
  await Promise.all(Array.from({ length: PARALLEL_DOWNLOADS }, download));
  await worker.skipWaiting();
}

async function activate() {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(CACHE_PREFIX) && name !== CACHE_PREFIX + release.version,
  );
  await Promise.all(others.slice(0, 1 - RELEASES_KEPT).map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** Answers with the network's page, or else with one of the release's. @param {WorkerEvent} event */
async function openPage({ request }) {
  const { pathname, searchParams } = new URL(request.url);
  const isPlain = [...searchParams.keys()].every((name) => OFFLINE_PARAMETERS.includes(name));
  const modePage = release.games[`${pathname}?mode=${searchParams.get("mode")}`];
  const game = isPlain ? (modePage ?? release.games[pathname]) : undefined;
  // Not by navigation preload: when that fails, Firefox reports the navigation as failed.
  const online = fetch(request);
  if (!game && pathname !== ROOT) return online.catch(() => pageOf(release.home));
  /** @type {Promise<null>} */
  const timeout = new Promise((resolve) => setTimeout(resolve, PAGE_TIMEOUT_MS, null));
  const response = await Promise.race([online, timeout]).catch(() => null);
  if (response && !GATEWAY_ERRORS.includes(response.status)) return response;
  return pageOf(game ?? release.home);
}

/** @param {string} html */
function pageOf(html) {
  const headers = { ...release.headers, "Content-Type": "text/html; charset=utf-8" };
  return new Response(html, { headers });
}

/**
 * Answers with a stored file. Its path holds its release's digest, so any cache's copy is right.
 *
 * @param {Request} request
 */
async function loadFile(request) {
  const path = new URL(request.url).pathname;
  return (await caches.match(path, { ignoreVary: true }).catch(() => null)) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(openPage(event));
  else if (url.startsWith(`${registration.scope}static/`)) {
    event.respondWith(loadFile(event.request));
  }
});
