// Calls the API. Whatever may have been lost on the way is sent again exactly as it was.

import { setClock } from "../app/clock.js";
import { recall, remember } from "../app/storage.js";
import { lang } from "../app/words.js";
import { Problem } from "./problems.js";

const PATIENCE_MS = 15_000;
const LONGEST_PAUSE_MS = 10_000;
const LONGEST_PROBE_PAUSE_MS = 4000;
const PROBE_PATH = "/v1/me";

/** Fires "lost" whenever the server fails to answer, "back" when it answers again, and "signedout". */
export const connection = Object.assign(new EventTarget(), { lost: false });

let probeTimer = 0;
let failures = 0;

/**
 * Gives the answer's JSON or file, or throws a Problem. A request that is not safe to repeat must pass `tries: 1`.
 * A `patient` one outlasts any outage. The others give up within seconds, so that none acts long after its tap.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {{headers?: Record<string, string>, tries?: number, patient?: boolean}} [how]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, { headers = {}, tries = method === "GET" ? 2 : 5, patient = false } = {}) {
  const sent = body instanceof Blob ? body : body && JSON.stringify(body);
  for (let tried = 1; ; tried++) {
    try {
      return (await send(method, path, sent, headers)).body;
    } catch (error) {
      if (!(error instanceof Problem && error.mayPass)) throw error;
      const outlasting = patient && (error.isOutage || error.status === 429);
      if (!outlasting && (tried >= tries || error.waitMs > LONGEST_PAUSE_MS)) throw error;
      await pause(Math.max(backoff(tried, LONGEST_PAUSE_MS), error.waitMs));
    }
  }
}

/** Waits so long, or until the server is back. @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => {
    const timer = setTimeout(wake, ms);
    connection.addEventListener("back", wake);
    function wake() {
      clearTimeout(timer);
      connection.removeEventListener("back", wake);
      resolve(undefined);
    }
  });
}

/**
 * One try at a resource, whose `body` is null if it still has that ETag.
 * @param {string} path @param {string | null} etag
 */
export function getIfChanged(path, etag) {
  return send("GET", path, undefined, etag ? { "If-None-Match": etag } : {});
}

/** Saves a file that only the player's token can fetch. @param {string} path @param {string} name */
export async function download(path, name) {
  saveFile((await send("GET", path, undefined, {})).body, name);
}

/** @param {Blob} content @param {string} name */
export function saveFile(content, name) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** 128 random bits, for an Idempotency-Key or a player's share of the shuffle. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} method @param {string} path @param {string | Blob | undefined} sent
 * @param {Record<string, string>} extra
 * @returns {Promise<{body: any, etag: string | null}>}
 */
async function send(method, path, sent, extra) {
  const token = recall("token");
  const headers = {
    "Accept-Language": lang,
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(typeof sent === "string" && { "Content-Type": "application/json" }),
    ...extra,
  };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let response, body;
  try {
    response = await fetch(path, { method, headers, body: sent, cache: "no-store", signal: patience.signal });
    const type = response.headers.get("Content-Type") ?? "";
    body = type.includes("json") ? await response.json() : /csv|^audio/.test(type) ? await response.blob() : null;
  } catch {
    response = null;
  } finally {
    clearTimeout(timer);
  }
  const problem = response ? problemWith(response, body) : new Problem(0);
  noteConnection(Boolean(problem?.isOutage), path);
  if (response && (!problem || problem.code)) setClock(response.headers.get("Date"));
  if (problem?.status === 401 && headers.Authorization === `Bearer ${recall("token")}`) {
    remember("token", null);
    connection.dispatchEvent(new Event("signedout"));
  }
  if (problem) throw problem;
  return { body, etag: response?.headers.get("ETag") ?? null };
}

/**
 * The server answers in JSON, and its refusals have a code. Anything else, apart from its gateway's throttle,
 * comes from something on the way: a proxy's 502, or the sign-in page of a hotel's network.
 * @param {Response} response @param {any} body
 */
function problemWith({ ok, status, headers }, body) {
  if ((ok && body) || status === 204 || status === 304) return null;
  const waitMs = 1000 * Number(headers.get("Retry-After")) || 0;
  const isOurs = typeof body?.code === "string";
  return isOurs ? new Problem(status, body, waitMs) : new Problem(status === 429 ? status : 0, {}, waitMs);
}

/** While the server is away one small request keeps asking for it, for all that waits. @param {boolean} lost @param {string} path */
function noteConnection(lost, path) {
  clearTimeout(probeTimer);
  if (lost) probeTimer = setTimeout(probe, backoff(++failures + 1, LONGEST_PROBE_PAUSE_MS));
  else if (path !== PROBE_PATH) failures = 0; // One route may fail alone, and must not be retried ever faster.
  if (!lost && !connection.lost) return;
  connection.lost = lost;
  connection.dispatchEvent(new Event(lost ? "lost" : "back"));
}

function probe() {
  if (connection.lost && !document.hidden) send("GET", PROBE_PATH, undefined, {}).catch(() => {});
}

/** @param {number} tried @param {number} longestMs */
export function backoff(tried, longestMs) {
  return Math.min(200 * 2 ** tried, longestMs) * (0.5 + Math.random() / 2);
}

window.addEventListener("online", probe);
document.addEventListener("visibilitychange", probe);
