// Calls the API. Whatever may have been lost on the way is sent again exactly as it was.

import { recall, remember } from "../app/storage.js";
import { lang, say } from "../app/words.js";

const PATIENCE_MS = 15_000;
const LONGEST_PAUSE_MS = 10_000;

/** Fires "trouble" when a request goes unanswered, "contact" when one is answered, and "signedout". */
export const connection = new EventTarget();

/** A refusal, or with status 0 no answer at all. Its message is for the player. */
export class Problem extends Error {
  /** @param {number} status @param {{code?: string, detail?: string}} [body] @param {number} [waitMs] */
  constructor(status, body = {}, waitMs = 0) {
    super(body.detail ?? say("The server cannot be reached. Try again soon.", "连不上服务器，请稍后再试。"));
    this.status = status;
    this.code = body.code;
    this.waitMs = waitMs;
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

/**
 * Gives the answer's JSON, or throws a Problem. A request that is not safe to repeat must pass `tries: 1`.
 * @param {string} method @param {string} path @param {object} [body]
 * @param {{headers?: Record<string, string>, tries?: number}} [how]
 * @returns {Promise<any>}
 */
export async function call(method, path, body, { headers = {}, tries = method === "GET" ? 2 : 8 } = {}) {
  const text = body && JSON.stringify(body);
  for (let tried = 1; ; tried++) {
    try {
      return (await send(method, path, text, headers)).body;
    } catch (error) {
      const worthRetrying = error instanceof Problem && error.mayPass && error.waitMs <= LONGEST_PAUSE_MS;
      if (!worthRetrying || tried >= tries) throw error;
      const backoff = Math.min(200 * 2 ** tried, LONGEST_PAUSE_MS) * (0.5 + Math.random() / 2);
      await new Promise((wake) => setTimeout(wake, Math.max(backoff, error.waitMs)));
    }
  }
}

/**
 * One try at a resource, whose `body` is null if it still has that ETag.
 * @param {string} path @param {string | null} etag
 */
export function getIfChanged(path, etag) {
  return send("GET", path, undefined, etag ? { "If-None-Match": etag } : {});
}

/** 128 random bits, for an Idempotency-Key or a player's share of the shuffle. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} method @param {string} path @param {string | undefined} text
 * @param {Record<string, string>} extra
 * @returns {Promise<{body: any, etag: string | null}>}
 */
async function send(method, path, text, extra) {
  const token = recall("token");
  const headers = {
    "Accept-Language": lang,
    ...(token && { Authorization: `Bearer ${token}` }),
    ...(text && { "Content-Type": "application/json" }),
    ...extra,
  };
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  let response, body;
  try {
    response = await fetch(path, { method, headers, body: text, cache: "no-store", signal: patience.signal });
    body = response.headers.get("Content-Type")?.includes("json") ? await response.json() : null;
  } catch {
    connection.dispatchEvent(new Event("trouble"));
    throw new Problem(0);
  } finally {
    clearTimeout(timer);
  }
  connection.dispatchEvent(new Event("contact"));
  if (response.ok || response.status === 304) return { body, etag: response.headers.get("ETag") };
  if (response.status === 401 && headers.Authorization === `Bearer ${recall("token")}`) {
    remember("token", null);
    connection.dispatchEvent(new Event("signedout"));
  }
  throw new Problem(response.status, body ?? {}, 1000 * Number(response.headers.get("Retry-After")) || 0);
}
