// The accounts that this browser holds. One is in use, and the others are set aside until the player goes back to them.
// A token is all there is to an account, so nothing here forgets one that the server still knows.

import { recall, remember } from "../app/storage.js";
import { lang, say } from "../app/words.js";
import { call, randomText } from "./client.js";

/** @import { Api, Me } from "./types" */
/** @typedef {{player: string, token: string, name: string | null, lang: string}} Account */

/** @type {[RegExp, string][][]} The first match of each list names a device. Browsers also claim to be those below them. */
const DEVICE_SIGNS = [
  [[/iPhone/, "iPhone"], [/iPad/, "iPad"], [/Android/, "Android"], [/Windows/, "Windows"], [/Mac/, "Mac"], [/CrOS/, "Chromebook"], [/Linux/, "Linux"]],
  [[/MicroMessenger/, say("WeChat", "微信")], [/QQ/, "QQ"], [/Edg/, "Edge"], [/Firefox|FxiOS/, "Firefox"], [/Chrome|CriOS/, "Chrome"], [/Safari/, "Safari"]],
];

/** @returns {Account[]} */
export function otherAccounts() {
  return recall("otherAccounts") ?? [];
}

export function isAppsUser() {
  return Boolean(recall("token")?.startsWith("pzu_"));
}

export function deviceTimeZone() {
  return Intl.DateTimeFormat().resolvedOptions().timeZone;
}

/** Makes an account in this device's language and time zone, and takes it up. @param {string} name */
export async function signUp(name) {
  await learnHeldName();
  /** @type {Api["SignedUp"]} */
  const { id, token } = await call("POST", "/v1/players", { name }, { tries: 1 });
  useAccount({ player: id, token, name, lang });
  // Settings shows both of these, so a failure need not hold up the player.
  await Promise.allSettled([call("PATCH", "/v1/me", { time_zone: deviceTimeZone() }, { tries: 1 }), readDevices()]);
}

/** Signs in with a token, or throws a Problem and changes nothing. Follow it with `startAt`. @param {string} token */
export async function addAccount(token) {
  /** @type {Me} */
  const me = await readAs(token, "/v1/me");
  await learnHeldName();
  useAccount({ player: me.id, token, name: me.name, lang: me.lang });
  await readDevices().catch(() => {});
  return me;
}

/** It is kept before it is sent, so that after a lost reply or a reload the server knows this device again. @returns {string} */
export function deviceSecret() {
  if (!recall("device")) remember("device", randomText());
  return recall("device");
}

/** Sets aside the account in use, and takes up another. @param {Account} account */
export function useAccount(account) {
  const held = { player: recall("player"), token: recall("token"), name: recall("name"), lang };
  remember("otherAccounts", [held, ...otherAccounts()].filter(({ player, token }) => token && player !== account.player));
  if (held.token !== account.token) remember("push", held.token && recall("push") && { ...recall("push"), inherited: true });
  for (const key of /** @type {const} */ (["token", "name", "lang", "player"])) remember(key, account[key]);
}

/** For when the server has ended the token in use. */
export function forgetAccount() {
  remember("token", null);
  startAt("#/");
}

/** Shows an address in the language of the account in use. Back does not return here. @param {string} hash */
export function startAt(hash) {
  history.replaceState(null, "", hash || "#/");
  if ((recall("lang") ?? lang) === lang) window.dispatchEvent(new HashChangeEvent("hashchange"));
  else location.reload();
}

/** Takes up the account's name and language, which may have been chosen on another device. @param {Me} me */
export function follow(me) {
  if (me.id !== recall("player")) return me;
  remember("name", me.name);
  remember("lang", me.lang);
  if (me.lang !== lang) location.reload();
  return me;
}

/** @param {string} token @param {string} path */
export function readAs(token, path) {
  return call("GET", path, undefined, { headers: { Authorization: `Bearer ${token}` } });
}

/** The account's tokens. This device names its own, if nobody has. */
export async function readDevices() {
  /** @type {Api["MyTokens"]} */
  const { tokens } = await call("GET", "/v1/me/tokens");
  const own = tokens.find(({ current }) => current);
  const name = DEVICE_SIGNS.flatMap((signs) => signs.find(([sign]) => sign.test(navigator.userAgent))?.[1] ?? []).join(" · ");
  if (own && !own.name && name) await call("PATCH", `/v1/me/tokens/${own.id}`, { name: (own.name = name) }, { tries: 1 });
  return tokens;
}

/** An account is listed by its name once it is set aside, and earlier releases kept none. */
async function learnHeldName() {
  if (recall("token") && !recall("name")) remember("name", (await call("GET", "/v1/me").catch(() => null))?.name ?? null);
}

// Tabs share their storage, so one that stayed as it was would play as someone else.
window.addEventListener("storage", ({ key }) => key === "paizhuo.player" && location.reload());
