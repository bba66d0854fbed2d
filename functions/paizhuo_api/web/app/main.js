// The entry point: shows the screen that the address names. Each screen's code is fetched when first needed.
// Addresses live in the fragment, which a browser never sends, so an invite code stays out of every log.

// Nearly every screen needs the first five, and would otherwise bring its own copy.
import "../api/accounts.js";
import "../api/seating.js";
import "./controls.js";
import "./games.js";
import "./options.js";
import { connection, pause } from "../api/client.js";
import { sendMove, unsentMoves } from "../api/outbox.js";
import { Problem } from "../api/problems.js";
import { h } from "./dom.js";
import { clearOverlays, explain, toast } from "./overlays.js";
import { recall } from "./storage.js";
import { guardTaps } from "./taps.js";
import { say } from "./words.js";

/**
 * What a screen is given. `signal` aborts when the player goes elsewhere, and `fail` replaces the screen.
 * @typedef {{root: HTMLElement, argument: string, signal: AbortSignal, fail: (error: unknown) => void}} Visit
 */

const UPGRADE_CHECK_MS = 10 * 60_000;
const LONGEST_RELOAD_PAUSE_MS = 120_000;
const PAGE_WAIT_MS = 5000;
const FILES_RETRY_MS = 3000;
const RETRY_MS = 10_000;

/** @type {Map<string, () => Promise<{show: (visit: Visit) => unknown}>>} */
const SCREENS = new Map(Object.entries({
  new: () => import("../screens/new-table.js"),
  settings: () => import("../screens/settings.js"),
  join: () => import("../screens/invite.js"),
  link: () => import("../screens/link.js"),
  table: () => import("../table/screen.js"),
  replay: () => import("../replay/screen.js"),
  shared: () => import("../replay/screen.js"),
  clubs: () => import("../clubs/list.js"),
  club: () => import("../clubs/screen.js"),
  "join-club": () => import("../clubs/invite.js"),
  challenges: () => import("../challenges/list.js"),
  "new-challenge": () => import("../challenges/new.js"),
  "join-challenge": () => import("../challenges/invite.js"),
  challenge: () => import("../challenges/screen.js"),
  entry: () => import("../challenges/entry.js"),
}));
const OPEN_TO_NEWCOMERS = ["join", "join-club", "join-challenge", "link", "shared"];

let visiting = new AbortController();
let checkedAt = Date.now();

/** @param {Element} [standIn] what shows until the screen has drawn something */
async function route(standIn = loading()) {
  visiting.abort();
  clearOverlays();
  const { signal } = (visiting = new AbortController());
  const [, name, argument = ""] = location.hash.split("/");
  const root = h("div.screen", { tabindex: -1 });
  document.querySelector("main")?.replaceChildren(root, standIn);
  document.title = say("Paizhuo", "牌桌");
  root.focus();

  /** @param {unknown} error */
  function fail(error) {
    if (signal.aborted) return;
    visiting.abort();
    recover(error, (visiting = new AbortController()).signal);
  }

  try {
    const load = recall("token") || OPEN_TO_NEWCOMERS.includes(name) ? SCREENS.get(name) : () => import("../screens/welcome.js");
    const screen = await (load?.() ?? import("../screens/home.js"));
    if (!signal.aborted) await screen.show({ root, argument, signal, fail });
    if (!signal.aborted) sessionStorage.removeItem("reloads");
  } catch (error) {
    fail(error);
  }
}

function loading() {
  return h("div.column.notice.stand-in.loading", {}, h("p", { role: "status" }, say("Loading…", "加载中…")), h("div.buttons", {}, wayHome(say("Back", "返回"))));
}

/** @param {string} label */
function wayHome(label) {
  return location.hash.length > 2 && h("a.button", { href: "#/" }, label);
}

/**
 * Says why a screen cannot be shown and, if that may pass, shows it as soon as it can be.
 * @param {unknown} error anything but a Problem means that one of the screen's files did not arrive
 * @param {AbortSignal} signal
 */
async function recover(error, signal) {
  const problem = error instanceof Problem ? error : null;
  const mayPass = problem?.mayPass ?? true;
  const notice = h("div.column.notice.stand-in", {},
    h("p", { role: "alert" }, problem?.isOutage ? say("The server cannot be reached.", "连不上服务器。") : explain(error)),
    mayPass && h("p.note", {}, say("This page will carry on by itself as soon as it can.", "恢复之后会自动继续，不用刷新。")),
    h("div.buttons", {},
      problem?.code === "suspended" ? h("a.button", { href: "#/settings" }, say("Settings", "设置")) : wayHome(say("My tables", "我的牌桌")),
      mayPass && h("button.button.primary", { onclick: () => route() }, say("Try again", "重试")),
    ),
  );
  document.querySelector("main")?.replaceChildren(notice);
  if (!problem) return reloadForMissingFiles(signal);
  if (!problem.isOutage) await reloadIfUpgraded();
  if (!mayPass) return;
  await pause(Math.max(RETRY_MS, problem.waitMs));
  if (!signal.aborted) route(notice);
}

/** The server's page names this very file for as long as this version is current. Says whether that page came. */
async function reloadIfUpgraded() {
  checkedAt = Date.now();
  const page = await fetch("/", { signal: AbortSignal.timeout?.(PAGE_WAIT_MS) }).then((response) => (response.ok ? response.text() : "")).catch(() => "");
  const isOurs = page.includes("/app/main.js");
  if (isOurs && !page.includes(new URL(import.meta.url).pathname)) location.reload();
  return isOurs;
}

/**
 * A browser asks for a module only once, so it takes a reload, which must wait for the server to be there.
 * @param {AbortSignal} signal
 */
async function reloadForMissingFiles(signal) {
  const reloads = Number(sessionStorage.getItem("reloads"));
  await pause(Math.min(500 * 2 ** reloads, LONGEST_RELOAD_PAUSE_MS));
  while (!signal.aborted && !(await reloadIfUpgraded())) await pause(FILES_RETRY_MS);
  if (signal.aborted) return;
  sessionStorage.setItem("reloads", String(reloads + 1));
  location.reload();
}

function showConnection() {
  const kept = unsentMoves().length > 0 && say(" · your move is kept", " · 这一手已保存");
  trouble.textContent = connection.lost ? say("No connection", "网络不通") + (kept || "") : "";
}

/** Sends what an earlier visit could not. One that comes too late is told of at its table, as a missed deadline. */
function sendKeptMoves() {
  for (const { table, answer } of recall("token") ? unsentMoves() : []) {
    sendMove(table, answer).catch((error) => error.status === 422 && toast(say("Your kept move was refused. ", "之前保存的那一手没有出成。") + explain(error)));
  }
}

function checkNowAndThen() {
  if (!document.hidden && Date.now() - checkedAt > UPGRADE_CHECK_MS) reloadIfUpgraded();
}

const trouble = h("div.trouble", { role: "status" });
connection.addEventListener("lost", showConnection);
connection.addEventListener("back", showConnection);
window.addEventListener("hashchange", showConnection);
connection.addEventListener("signedout", () => route().then(() => toast(say("This device has been signed out.", "这台设备已退出登录。"))));
window.addEventListener("modulemissing", () => reloadForMissingFiles(visiting.signal));
window.addEventListener("hashchange", () => route());
window.addEventListener("hashchange", checkNowAndThen);
document.addEventListener("visibilitychange", checkNowAndThen);

document.documentElement.lang = say("en", "zh-Hans");
document.body.append(trouble);
guardTaps();
sendKeptMoves();
// Without a worker the page still plays; it only lacks notices and its offline copy.
route().then(() => navigator.serviceWorker?.register("/sw.js").catch(() => {}));
