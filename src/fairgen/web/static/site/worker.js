// A site's service worker. When the network or the host fails, it answers from the copies that offline.js has kept.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method === "GET" && request.url.startsWith(worker.registration.scope))
    event.respondWith(answer(request));
});

/** @param {Request} request */
async function answer(request) {
  // Or the browser's own cache could answer with a file of the site as it used to be.
  const response = await fetch(request, { cache: "no-cache" }).catch(() => Response.error());
  if (response.type !== "error" && response.status < 500) return response;
  const path = new URL(request.url).pathname.replace(/\/index\.html$/, "/");
  return (await caches.match(path, { ignoreVary: true })) ?? response;
}
