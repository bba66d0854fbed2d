// The player's name, language, notices, time zone, totals, devices, blocks and accounts.

import { deviceTimeZone, follow, forgetAccount, isAppsUser, readDevices, startAt } from "../api/accounts.js";
import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { pushState, turnOffPush, turnOnPush } from "../api/push.js";
import { chips, nameInput, toggle, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { attempt, confirmFirst, reporting, sheet, toast } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { lang, say, signed } from "../app/words.js";
import { readBlocks } from "../pieces/nuisances.js";
import { RECOVERY_CODE } from "../pieces/recovery.js";
import { blocksPanel, downloadButton, recoveryPanel } from "./account.js";
import { devicesPanel } from "./devices.js";
import { accountButtons, waysIn } from "./sign-in.js";
import { chooseTimeZone, zoneName } from "./time-zones.js";

/** @import { Api, Me } from "../api/types" */

const NIGHT = { start: "22:00", end: "08:00" };

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root }) {
  try {
    showAccount(root, ...await Promise.all([call("GET", "/v1/me").then(follow), readDevices(), call("GET", RECOVERY_CODE), readBlocks()]));
  } catch (error) {
    if (!(error instanceof Problem && ["being_deleted", "suspended"].includes(error.code ?? ""))) throw error;
    update(root, error.code === "suspended" ? suspension(error) : unfinishedDeletion());
  }
}

/**
 * @param {HTMLElement} root @param {Me} me @param {Api["TokenEntry"][]} devices
 * @param {Api["RecoveryState"]} recovery @param {Api["BlockEntry"][]} blocks
 */
function showAccount(root, me, devices, recovery, blocks) {
  /** Sends only what the player has changed. @param {Api["MyChanges"]} changes */
  async function save(changes) {
    me = follow(await call("PATCH", "/v1/me", changes));
    draw();
    toast(say("Saved.", "已保存。"));
  }

  async function rereadDevices() {
    devices = await readDevices();
    draw();
  }

  /** @param {(fields: any) => Promise<unknown>} use */
  const submitting = (use) => attempt(({ target }) => use(Object.fromEntries(new FormData(target))));

  function draw() {
    const quiet = me.quiet_hours;
    update(root, h("div.column.padded", {},
      topBar(say("Settings", "设置")),
      h("div.panel", {},
        h("form.field", { onsubmit: submitting(({ name }) => save({ name: name.trim() })) },
          h("label.label", { for: "name" }, say("Your name", "你的名字")),
          h("div.inline", {}, nameInput({ id: "name", value: me.name }), h("button.button", {}, say("Save", "保存"))),
        ),
        chips(say("Language", "语言"), /** @type {[Me["lang"], string][]} */ ([["zh", "中文"], ["en", "English"]]),
          (each) => each === lang, (each) => reporting(save({ lang: each })), say("On all your devices, and in notices.", "所有设备和通知都用这种语言。")),
      ),
      h("div.panel", {},
        notices((on) => reporting((on ? turnOnPush() : turnOffPush()).finally(draw))),
        toggle(say("Quiet hours", "免打扰时段"), say("Your clock stops, at tables with an hour or more a move.", "这段时间暂停你的计时（每步一小时及以上的牌桌）。"),
          Boolean(quiet), (on) => reporting(save({ quiet_hours: on ? NIGHT : null }))),
        quiet && h("form.field", { onsubmit: submitting((hours) => save({ quiet_hours: hours })) }, h("div.hours", {},
          h("input", { type: "time", name: "start", value: quiet.start.padStart(5, "0"), required: true, "aria-label": say("From", "开始") }),
          h("input", { type: "time", name: "end", value: quiet.end.padStart(5, "0"), required: true, "aria-label": say("Until", "结束") }),
          h("button.button", {}, say("Save these hours", "保存时段")),
        )),
        timeZone(me.time_zone, (zone) => save({ time_zone: zone })),
      ),
      totals(me),
      devicesPanel(devices, Boolean(me.app ?? recovery.created_at), rereadDevices),
      !me.app && recoveryPanel(recovery.created_at, (madeAt) => ((recovery = { created_at: madeAt }), draw())),
      blocksPanel(blocks, (player) => ((blocks = blocks.filter((each) => each.player !== player)), draw())),
      h("section", {}, h("h2", {}, say("Accounts in this browser", "这个浏览器里的账号")), h("div.stack", {},
        accountButtons("#/"),
        h("button.button", { onclick: addAnotherAccount }, say("Add another account", "添加另一个账号")),
        downloadButton(),
        h("button.button.risky", { onclick: () => askToDelete(me.name) }, say("Delete my account", "注销账号")),
      )),
      h("a.link", { href: "/docs" }, say("The API behind this page", "开发者接口")),
    ));
  }

  draw();
}

/** @param {(on: boolean) => unknown} change */
function notices(change) {
  const [state, label] = [pushState(), say("Tell me when it is my turn", "轮到我时通知我")];
  if (state === "on" || state === "off") return toggle(label, null, state === "on", change);
  const why = state === "blocked"
    ? say("Notifications are blocked in this browser's settings.", "浏览器设置里禁止了本站的通知。")
    : say("This browser has no notifications. On an iPhone, add the page to the Home Screen first.", "这个浏览器不支持通知。iPhone 请先把本页添加到主屏幕。");
  return h("div.field", {}, h("span.label", {}, label, h("small", {}, why)));
}

/** @param {string} zone @param {(zone: string) => Promise<unknown>} save */
function timeZone(zone, save) {
  const own = deviceTimeZone();
  return h("div.field", { role: "group", "aria-label": say("Time zone", "时区") },
    h("div.inline", {},
      h("span.label", {}, say("Time zone for quiet hours", "免打扰按哪个时区算"), h("small", {}, zoneName(zone))),
      h("button.button", { onclick: () => chooseTimeZone(zone, save) }, say("Change", "更改")),
    ),
    zone !== own && h("button.button.wrapping", { onclick: attempt(() => save(own)) }, say(`Use this device’s: ${zoneName(own)}`, `改用本机的：${zoneName(own)}`)),
  );
}

/** @param {Me} me */
function totals(me) {
  const rows = Object.entries(me.totals).map(([game, { tables, wins, score }]) =>
    h("div", {}, h("dt", {}, gameName(game)), h("dd", {}, say(`Won ${wins} of ${tables}`, `${tables} 桌 ${wins} 胜`), ` · ${signed(score)}`)),
  );
  return rows.length > 0 && h("section", {}, h("h2", {}, say("Results", "战绩")), h("div.panel", {}, h("dl.rules", {}, rows)));
}

function addAnotherAccount() {
  sheet(say("Add another account", "添加另一个账号"),
    h("p", {}, say("This account stays in the browser, and you can switch back in Settings. Notifications come for the one in use.",
      "现在的账号会留在这个浏览器里，随时可以在“设置”里切换回来。通知只发给正在用的账号。")),
    waysIn(say("Make a new account", "新建账号"), () => startAt("#/"), "#/"),
  );
}

/** @param {string} name */
function askToDelete(name) {
  const warning = say(`Bots take the seats of “${name}”, and the name and results are erased on every device. This cannot be undone.`,
    `机器人会接替“${name}”的座位，名字和战绩在所有设备上都会删除，无法恢复。`);
  confirmFirst(say("Delete my account", "注销账号"), warning, deleteAccount);
}

/** Only its app can delete a user who is suspended. @param {Problem} refusal */
function suspension({ message }) {
  return h("div.column", {},
    topBar(say("Settings", "设置")),
    h("p.lead", {}, message),
    accountButtons("#/"),
    downloadButton(),
    !isAppsUser() && h("button.button.risky", { onclick: () => askToDelete(recall("name") ?? "") }, say("Delete my account", "注销账号")),
  );
}

function unfinishedDeletion() {
  return h("div.column", {},
    topBar(say("Settings", "设置")),
    h("p.lead", {}, say("Deleting this account was cut short. It cannot be called off or used any more.", "这个账号注销到一半中断了，不能撤销，也不能再用。")),
    h("button.button.danger", { onclick: attempt(deleteAccount) }, say("Finish deleting it", "完成注销")),
    accountButtons("#/"),
  );
}

async function deleteAccount() {
  // A repeat of a request that got through finds the token gone already.
  await call("DELETE", "/v1/me").catch((error) => (error instanceof Problem && error.status === 401) || Promise.reject(error));
  forgetAccount();
}
