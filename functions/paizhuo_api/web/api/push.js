// Web Push: the browser makes a subscription with the server's key, and the server is told of it.

import { recall, remember } from "../app/storage.js";
import { call } from "./client.js";

const RENEW_AFTER_MS = 7 * 24 * 3600_000;

/** @returns {"unsupported" | "blocked" | "on" | "off"} */
export function pushState() {
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window)) return "unsupported";
  if (Notification.permission === "denied") return "blocked";
  return Notification.permission === "granted" && recall("push") ? "on" : "off";
}

/** Browsers ask for permission only in answer to a tap. */
export async function turnOnPush() {
  if ((await Notification.requestPermission()) !== "granted") return;
  await unsubscribe(); // One that is left over may be an earlier player's, or made with an earlier key.
  await subscribe();
}

export async function turnOffPush() {
  const { id } = recall("push");
  await unsubscribe();
  remember("push", null);
  // Failing this, the server drops it when the push service says that it is gone.
  await call("DELETE", `/v1/me/subscriptions/${id}`, undefined, { tries: 1 }).catch(() => {});
}

/**
 * Browsers replace subscriptions now and then, and registering the same one again is harmless.
 * One that is inherited from another account is ended, as its notices would lead to tables that this one cannot open.
 */
export async function renewPush() {
  if (pushState() !== "on") return;
  const { inherited, at } = recall("push");
  if (inherited) await unsubscribe();
  if (inherited || Date.now() - at > RENEW_AFTER_MS) await subscribe();
}

async function subscribe() {
  const [{ key }, { pushManager }] = await Promise.all([call("GET", "/v1/push-key"), navigator.serviceWorker.ready]);
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = subscription.toJSON();
  const { id } = await call("POST", "/v1/me/subscriptions", { type: "webpush", endpoint, keys });
  remember("push", { id, at: Date.now() });
}

async function unsubscribe() {
  const { pushManager } = await navigator.serviceWorker.ready;
  await (await pushManager.getSubscription())?.unsubscribe();
}
