// The service worker: keeps the page for when there is no connection, and shows pushed notices.
// The server fills in the version, so each upgrade installs a new worker. API calls never pass through it.

const VERSION = "__VERSION__";
const PAGE_PATIENCE_MS = 4000;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

worker.addEventListener("install", (event) => event.waitUntil(keepShell().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(dropOtherVersions()));

worker.addEventListener("fetch", (event) => {
  const { pathname } = new URL(event.request.url);
  if (pathname === "/" && event.request.mode === "navigate") event.respondWith(newestPage(event.request));
  else if (pathname.startsWith(`/page/${VERSION}/`)) event.respondWith(keptFile(event.request));
});

worker.addEventListener("push", (event) => {
  const notice = event.data?.json();
  // The tag makes a table's newer notice replace its older one.
  const options = {
    body: notice.body,
    tag: notice.table ?? notice.id,
    renotify: true,
    data: screenFor(notice),
    icon: `/page/${VERSION}/icons/icon-192.png`,
  };
  event.waitUntil(worker.registration.showNotification(notice.title, options));
});

worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openScreen(event.notification.data));
});

/** At a challenge, all but a turn is news of the ranking. @param {Record<string, string>} notice */
function screenFor({ code, challenge, decision, table }) {
  if (code) return `join/${code}`;
  return challenge && !decision ? `challenge/${challenge}` : table && `table/${table}`;
}

/** The page, and the script and style that it names. The browser has just fetched those, so they are free. */
async function keepShell() {
  const [cache, page] = await Promise.all([caches.open(VERSION), fetch("/")]);
  if (!page.ok) throw new Error(`The page answered ${page.status}`);
  await cache.addAll((await page.clone().text()).match(/\/page\/[^"]+\.(js|css|svg)/g) ?? []);
  await cache.put("/", page);
}

async function dropOtherVersions() {
  for (const name of await caches.keys()) if (name !== VERSION) await caches.delete(name);
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const fresh = fetch(request).catch(() => Response.error());
  const kept = await caches.match("/", { ignoreVary: true });
  if (!kept) return fresh;
  const first = await Promise.race([fresh, new Promise((giveUp) => setTimeout(giveUp, PAGE_PATIENCE_MS))]);
  return first?.ok ? first : kept;
}

/** @param {Request} request */
async function keptFile(request) {
  const cache = await caches.open(VERSION);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const fresh = await fetch(request);
  if (fresh.ok) await cache.put(request, fresh.clone());
  return fresh;
}

/** @param {string | null} screen a test notice has none, and one shown by version 1.0.0 has a table's id */
async function openScreen(screen) {
  const address = `/#/${screen && !screen.includes("/") ? `table/${screen}` : (screen ?? "")}`;
  const windows = await worker.clients.matchAll({ type: "window" });
  const open = windows.find((each) => new URL(each.url).pathname === "/");
  if (open) await Promise.all([open.navigate(address), open.focus()]);
  else await worker.clients.openWindow(address);
}
