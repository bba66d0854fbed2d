// Getting a seat. Each way is safe to repeat when its answer is lost.

import { recall } from "../app/storage.js";
import { say } from "../app/words.js";
import { call, randomText } from "./client.js";
import { Problem } from "./problems.js";

/** @import { Invite, Table } from "./types" */

// Where to look for a code's two halves, surest first. Codes have no I, L, O or U, which tells them from most words.
const CODE_PLACES = [
  /\/join(?:-club|-challenge)?\/\s*([0-9a-z]{4})[\s-]*([0-9a-z]{4})/i,
  /\b([0-9A-HJKMNP-TV-Z]{4})[\s-]*([0-9A-HJKMNP-TV-Z]{4})(?![0-9A-Z])/,
  /\b([0-9a-hjkmnp-tv-z]{4})[\s-]*([0-9a-hjkmnp-tv-z]{4})\b/i,
  /\b([0-9a-z]{4})[\s-]*([0-9a-z]{4})/i,
];

let unanswered = { request: "", key: "" };

/** Creates or matches a table. @param {"/v1/tables" | "/v1/tables/match"} path @param {object} body @returns {Promise<Table>} */
export function openTable(path, body) {
  return postOnce(path, body);
}

/**
 * Until it is answered, the same request keeps the same key, so that tapping again after a failure cannot open
 * a second of anything.
 * @param {string} path @param {object} body
 */
export async function postOnce(path, body) {
  const request = path + JSON.stringify(body);
  if (unanswered.request !== request) unanswered = { request, key: randomText() };
  const opened = await call("POST", path, body, { headers: { "Idempotency-Key": unanswered.key } });
  unanswered = { request: "", key: "" };
  return opened;
}

/** The invite code in a link or a message, whatever else has been run on. Throws a Problem if there is none. @param {string} text */
export function codeIn(text) {
  const plain = text.replace(/(%[0-9a-f]{2})+/gi, (escaped) => new URLSearchParams(`a=${escaped}`).get("a") ?? "").normalize("NFKC");
  const found = CODE_PLACES.map((place) => place.exec(plain)).find(Boolean);
  if (found) return (found[1] + found[2]).toUpperCase();
  throw new Problem(404, { detail: say("An invite code has 8 letters and digits. Check that you have all of it.", "邀请码是 8 位字母和数字，请看看是不是少了几位。") });
}

/** Without an account, the seats have names but no players' ids. @param {string} code @returns {Promise<Invite>} */
export function readInvite(code) {
  return call("GET", `/v1/invites/${code}${recall("token") ? "" : "/preview"}`);
}

/**
 * Takes a seat, or moves to another. The entropy is mixed into every shuffle of the table.
 * @param {string} code @param {number} [seat] @param {boolean} [quickPlay] false declines the table's @returns {Promise<Table>}
 */
export function join(code, seat, quickPlay) {
  return call("POST", "/v1/tables/join", { code, seat, quick_play: quickPlay, entropy: randomText() });
}

/** Replaces the present address, so that Back does not return to a form or an invite. @param {{id: string}} table */
export function goTo(table) {
  location.replace(`#/table/${table.id}`);
}

/** @param {string} code */
export function inviteLink(code) {
  return `${location.origin}/#/join/${code}`;
}
