// The site's files, and the copies that outlast the network. worker.js hands out those of the page itself.

/** @type {Map<string, Response>} Where a browser allows no cache, a puzzle is kept as long as the page. */
const held = new Map();

/** Browsers have one only on HTTPS or localhost, and may refuse it to a frame. */
const opening = (async () => caches.open(`fairgen ${new URL(".", location.href)}`))().catch(() => null);

/** @param {string} path */
async function fresh(path) {
  const response = await fetch(path, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return response;
}

/** The list of the site. The page is kept too, in the background. */
export async function loadList() {
  const text = await (await fresh("site.json")).text();
  const list = JSON.parse(text);
  return { list, isKept: keepPage(list, text).catch(() => false) };
}

/**
 * Returns whether the page will now open with no network.
 * @param {{page: string[], chapters: {puzzles: {file: string}[]}[]}} list
 * @param {string} text The list as it came, which changes with any file of the site.
 */
async function keepPage({ page, chapters }, text) {
  const cache = await opening;
  if (!cache) return false;
  await navigator.serviceWorker.register("worker.js");
  const isCurrent = text === (await (await cache.match("site.json"))?.text());
  // A host may answer to only one of "./" and "index.html". The worker answers both from one copy.
  const home = location.pathname.replace(/\/index\.html$/, "/");
  if (!(isCurrent && (await cache.match(home)))) {
    const front = await fresh(location.pathname);
    const paths = page.filter((each) => each !== "index.html");
    await cache.addAll(paths.map((path) => new Request(path, { cache: "no-cache" })));
    await cache.put(home, front);
    await cache.put("site.json", new Response(text)); // last, since it vouches for the rest
    const files = chapters.flatMap(({ puzzles }) =>
      puzzles.map(({ file }) => new URL(file, location.href).href),
    );
    for (const { url } of await cache.keys()) {
      if (/\/puzzles\/\w+\.json$/.test(url) && !files.includes(url)) await cache.delete(url);
    }
  }
  await navigator.serviceWorker.ready;
  return true;
}

/**
 * A puzzle's file is named for its contents, so a copy is never out of date.
 * @param {string} file
 */
export async function loadPuzzle(file) {
  const cache = await opening;
  const copy = held.get(file)?.clone() ?? (await cache?.match(file));
  if (copy) return copy.json();
  const response = await fresh(file);
  const stored = await response.clone().json(); // or a host's page of apology would be kept
  const hold = () => held.set(file, response);
  await (cache ? cache.put(file, response.clone()).catch(hold) : hold());
  return stored;
}

/**
 * How many of these puzzles will outlast the page.
 * @param {string[]} files
 */
export async function countKept(files) {
  const kept = new Set((await (await opening)?.keys())?.map(({ url }) => url));
  return files.filter((file) => kept.has(new URL(file, location.href).href)).length;
}
