// The devices that are signed in to an account, each with a token of its own.

import { forgetAccount, readDevices } from "../api/accounts.js";
import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { secondsUntil } from "../app/clock.js";
import { copyable, nameInput } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, closeSheets, confirmFirst, sheet, toast } from "../app/overlays.js";
import { dateOf, isolated, say } from "../app/words.js";
import { qrCode } from "../pieces/qr-code.js";

/** @import { Api } from "../api/types" */
/** @typedef {Api["TokenEntry"]} Device */

const LOOK_MS = 3000;

/** @param {Device[]} devices @param {boolean} hasWayBack by an app or a recovery code @param {() => Promise<unknown>} reread */
export function devicesPanel(devices, hasWayBack, reread) {
  const isTheOnlyWayIn = devices.length === 1 && !hasWayBack;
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
    ? say("There is no password. To get back in you need your recovery code, or a link from another device or from chat.",
      "账号没有密码。退出后要想回来，得有恢复码，或者从别的设备、聊天里拿到登录链接。")
    : say(`“${nameOf(device)}” stops playing as you and getting your notifications, until it signs in again.`,
      `“${nameOf(device)}”将不能再以你的身份打牌，也收不到通知，除非重新登录。`);
  sheet(device.current ? say("This device", "本机") : say("Another device", "其他设备"),
    h("form.inline", { onsubmit: attempt(rename) },
      nameInput({ value: device.name, "aria-label": say("The device’s name", "设备名称"), placeholder: say("Its name", "起个名字") }),
      h("button.button", {}, say("Rename", "改名")),
    ),
    isTheOnlyWayIn
      ? h("p.note", {}, say("No other device is signed in, so signing out would lose this account for good. Get a recovery code first, or add another account beside this one.",
        "只有这一台设备登录着，退出就再也找不回这个账号。请先生成恢复码；想换人玩，可以添加另一个账号。"))
      : h("button.button.risky", { onclick: () => confirmFirst(say("Sign out", "退出登录"), warning, signOut) }, say("Sign it out", "让它退出登录")),
  );
}

/** Shows a link until another device has used it, or it has expired. @param {() => Promise<unknown>} reread */
async function addDevice(reread) {
  const title = say("Add a device", "添加设备");
  /** @returns {Promise<Api["NewLink"]>} */
  const newLink = () => call("POST", "/v1/me/links");
  let [known, link] = await Promise.all([readDevices(), newLink()]);
  const { body, close, signal } = sheet(title);

  async function renew() {
    link = await newLink();
    draw();
  }

  function draw() {
    update(body, secondsUntil(link.expires_at) > 0 ? h("div.stack", { "data-key": link.code },
      h("p", {}, say("Scan this with the other device’s camera, or open the link there.", "用另一台设备扫码，或在那台设备上打开链接。")),
      qrCode(link.qr, say("QR code of the link", "链接的二维码")),
      copyable(say("Sign-in link", "登录链接"), link.url),
      h("p.note", {}, say("It works once, within 10 minutes. Whoever opens it plays as you. In the Home Screen app, choose “I already play on another device” and paste it.",
        "10 分钟内有效，只能用一次。谁打开谁就能以你的身份打牌，别发给别人。主屏幕应用里请点“我在别的设备上玩过”，再粘贴链接。")),
    ) : [
      h("p", { role: "status" }, say("That link has expired.", "这个链接已失效。")),
      h("button.button.primary", { onclick: attempt(renew) }, say("Get a new link", "再要一个")),
    ]);
  }

  async function look() {
    draw();
    if (document.hidden || !secondsUntil(link.expires_at)) return;
    const added = (await readDevices()).find(({ id, name }) => name && !known.some((each) => each.id === id));
    if (!added || signal.aborted) return;
    close();
    toast(say(`${isolated(nameOf(added))} is signed in.`, `${isolated(nameOf(added))} 已登录。`));
  }

  draw();
  const timer = setInterval(() => look().catch(() => {}), LOOK_MS);
  signal.addEventListener("abort", () => (clearInterval(timer), reread().catch(() => {})));
}
