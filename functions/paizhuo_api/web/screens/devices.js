// The devices that are signed in to an account, each with a token of its own.

import { forgetAccount } from "../api/accounts.js";
import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { copyable, nameInput } from "../app/controls.js";
import { h } from "../app/dom.js";
import { attempt, closeSheets, confirmFirst, sheet } from "../app/overlays.js";
import { dateOf, say } from "../app/words.js";

/** @import { Api, Me } from "../api/types" */
/** @typedef {Api["TokenEntry"]} Device */

/** @param {Me} me @param {Device[]} devices @param {() => Promise<unknown>} reread */
export function devicesPanel(me, devices, reread) {
  // An app can let its user in again. Anyone else's last token is the account itself.
  const isTheOnlyWayIn = devices.length === 1 && !me.app;
  return h("section", {}, h("h2", {}, say("Devices", "已登录的设备")), h("div.panel", {},
    devices.map((device) =>
      h("button.field.beside.onward", { "data-key": device.id, onclick: () => manage(device, isTheOnlyWayIn, reread) },
        h("span.label", {}, h("bdi", {}, nameOf(device)), h("small", {}, say(`Added ${dateOf(device.created_at)}`, `添加于 ${dateOf(device.created_at)}`))),
        device.current && h("span.tag", {}, say("This one", "本机")),
      ),
    ),
    h("button.link", { onclick: attempt(() => addDevice(reread)) }, say("Add a device", "添加设备")),
  ));
}

/** @param {Device} device */
function nameOf({ name }) {
  return name ?? say("Unnamed device or unused key", "未命名的设备或没用过的密钥");
}

/** @param {Device} device @param {boolean} isTheOnlyWayIn @param {() => Promise<unknown>} reread */
function manage(device, isTheOnlyWayIn, reread) {
  const path = `/v1/me/tokens/${device.id}`;

  /** @param {{target: HTMLFormElement}} event */
  async function rename({ target }) {
    await call("PATCH", path, { name: String(new FormData(target).get("name")).trim() });
    await reread();
    closeSheets();
  }

  async function signOut() {
    // A repeat of a request that got through finds the token gone already.
    await call("DELETE", path).catch((error) => (error instanceof Problem && [401, 404].includes(error.status)) || Promise.reject(error));
    if (device.current) return forgetAccount();
    await reread();
    closeSheets();
  }

  const warning = device.current
    ? say("There is no password. Make sure that you can still play on another device: only a key from there lets you back in.",
      "账号没有密码。请先确认别的设备上还能登录：退出后，只有从那里拿到密钥才能回来。")
    : say(`“${nameOf(device)}” stops playing as you and getting your notifications, until you give it a new key.`,
      `“${nameOf(device)}”将不能再以你的身份打牌，也收不到通知，除非再给它一个新密钥。`);
  sheet(device.current ? say("This device", "本机") : say("Another device", "其他设备"),
    h("form.inline", { onsubmit: attempt(rename) },
      nameInput({ value: device.name, "aria-label": say("The device’s name", "设备名称"), placeholder: say("Its name", "起个名字") }),
      h("button.button", {}, say("Rename", "改名")),
    ),
    isTheOnlyWayIn
      ? h("p.note", {}, say("No other device is signed in, so signing out would lose this account for good. Add a device first, or add another account beside this one.",
        "只有这一台设备登录着，退出就再也找不回这个账号。请先添加设备；想换人玩，可以添加另一个账号。"))
      : h("button.button.risky", { onclick: () => confirmFirst(say("Sign out", "退出登录"), warning, signOut) }, say("Sign it out", "让它退出登录")),
  );
}

/** The key is copied by hand, as a token must never be in an address. @param {() => Promise<unknown>} reread */
async function addDevice(reread) {
  const { token } = await call("POST", "/v1/me/tokens", {}, { tries: 1 });
  const { signal } = sheet(say("Add a device", "添加设备"),
    h("p", {}, say("On the other device, or in the Home Screen app, choose “I already play on another device” and paste this key. Whoever has it can play as you.",
      "在新设备或主屏幕应用里点“我在别的设备上玩过”，粘贴这个密钥。拿到密钥的人都能以你的身份打牌，别发给别人。")),
    copyable(say("Key", "密钥"), token),
  );
  // By then the other device may have named itself.
  signal.addEventListener("abort", () => reread().catch(() => {}));
}
