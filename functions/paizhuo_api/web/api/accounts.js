// The accounts that this browser holds. One is in use, and the others are set aside until the player goes back to them.
// A token is all there is to an account, so nothing here forgets one that the server still knows.

import { recall, remember } from "../app/storage.js";
import { lang } from "../app/words.js";
import { call } from "./client.js";

/** @import { Me } from "./types" */
/** @typedef {{player: string, token: string, name: string | null, lang: string | null}} Account */

/** @returns {Account[]} */
export function otherAccounts() {
  return recall("otherAccounts") ?? [];
}

/**
 * Signs in with a token, or throws a Problem and changes nothing. Follow it with `startAt`.
 * @param {string} token
 */
export async function addAccount(token) {
  /** @type {Me} */
  const me = await call("GET", "/v1/me", undefined, { headers: { Authorization: `Bearer ${token}` } });
  if (recall("token") && !recall("name")) await readMe();
  useAccount({ player: me.id, token, name: me.name, lang: me.lang });
  return me;
}

/** Sets aside the account in use, and takes up another or none. @param {Account | null} account */
export function useAccount(account) {
  const held = { player: recall("player"), token: recall("token"), name: recall("name"), lang };
  remember("otherAccounts", [held, ...otherAccounts()].filter(({ player, token }) => token && player !== account?.player));
  remember("player", account?.player ?? null);
  remember("name", account?.name ?? null);
  remember("lang", account?.lang ?? lang);
  remember("token", account?.token ?? null);
}

/** For when the server has ended the token in use. */
export function forgetAccount() {
  remember("token", null);
}

/** Shows an address in the language of the account now in use. Back does not return here. @param {string} hash */
export function startAt(hash) {
  history.replaceState(null, "", hash);
  if ((recall("lang") ?? lang) === lang) window.dispatchEvent(new HashChangeEvent("hashchange"));
  else location.reload();
}

/** Reads the account in use, and takes up a name or a language that was chosen elsewhere. @returns {Promise<Me>} */
export async function readMe() {
  const me = await call("GET", "/v1/me");
  if (me.id === recall("player")) {
    remember("name", me.name);
    remember("lang", me.lang);
  }
  return me;
}

// Tabs share their storage, so one that stayed as it was would play as someone else.
window.addEventListener("storage", ({ key }) => key === "paizhuo.player" && location.reload());
