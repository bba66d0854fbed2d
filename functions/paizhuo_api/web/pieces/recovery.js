// The recovery code: making one, and offering one once a player has something to lose.

import { isAppsUser } from "../api/accounts.js";
import { call, randomText, saveFile } from "../api/client.js";
import { copyable } from "../app/controls.js";
import { h } from "../app/dom.js";
import { attempt, closeSheets, sheet } from "../app/overlays.js";
import { recall, remember } from "../app/storage.js";
import { say } from "../app/words.js";

/** @import { Api } from "../api/types" */

export const RECOVERY_CODE = "/v1/me/recovery-code";

const PUT_OFF_MS = 7 * 24 * 3600_000;

/** By player, whether the server has said that they have no code. @type {Map<string, boolean>} */
const isWithout = new Map();

/** @returns {Promise<string>} when it was made */
export async function makeRecoveryCode() {
  const player = recall("player");
  /** @type {Api["NewRecoveryCode"]} */
  const { code, created_at: createdAt } = await call("POST", RECOVERY_CODE, undefined, { headers: { "Idempotency-Key": randomText() } });
  isWithout.set(player, false);
  const title = say("Your recovery code", "你的恢复码");
  const how = say(`To get back in, open ${location.origin} and choose “I have a recovery code”.`, `要找回账号，打开 ${location.origin}，点“用恢复码找回账号”。`);
  const text = [say("Paizhuo", "牌桌"), recall("name"), code, how, ""].join("\n");
  closeSheets();
  const { close } = sheet(title,
    h("p", {}, say("Take a screenshot or write it down now: it is shown only this once. Whoever has it can play as you.",
      "请现在截图或抄下来，它只显示这一次。拿到它的人都能以你的身份打牌，别发给别人。")),
    h("div.recovery-code", {}, copyable(title, code, 2)),
    h("p.note", {}, how),
    h("div.buttons", {},
      h("button.button", { onclick: () => saveFile(new Blob([text], { type: "text/plain" }), say("Paizhuo recovery code.txt", "牌桌恢复码.txt")) }, say("Save as a file", "存为文件")),
      h("button.button.primary", { onclick: () => close() }, say("I have kept it", "我存好了")),
    ),
  );
  return createdAt;
}

/** An app signs its own users in, so they are offered none. @param {() => void} redraw */
export function recoveryOffer(redraw) {
  const player = recall("player");
  if (isAppsUser() || Date.now() < (recall("recoveryPutOff")?.[player] ?? 0)) return null;
  if (!isWithout.has(player)) {
    isWithout.set(player, false);
    call("GET", RECOVERY_CODE).then(({ created_at: createdAt }) => createdAt || (isWithout.set(player, true), redraw()), () => {});
  }

  function putOff() {
    remember("recoveryPutOff", { ...recall("recoveryPutOff"), [player]: Date.now() + PUT_OFF_MS });
    redraw();
  }

  return isWithout.get(player) && h("div.offer", { "data-key": "recovery" },
    h("p", {}, say("A new phone or a cleared browser would lose your tables.", "换手机或清理浏览器，牌桌就找不回了。")),
    h("button.link", { onclick: putOff }, say("Later", "以后")),
    h("button.button", { onclick: attempt(() => makeRecoveryCode().then(redraw)) }, say("Get a code", "存恢复码")),
  );
}
