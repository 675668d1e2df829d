// A site's service worker. When the network fails, it answers from the copies that offline.js has kept.

const worker = /** @type {any} */ (self);

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (/** @type {any} */ event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(worker.registration.scope)) return;
  const copy = async () =>
    (await caches.match(request, { ignoreSearch: true, ignoreVary: true })) ?? Response.error();
  event.respondWith(fetch(request).catch(copy));
});
