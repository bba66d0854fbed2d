// Settings' sections on the account itself: its recovery code, whom it has blocked, and all that is held about it.

import { call, saveFile } from "../api/client.js";
import { h } from "../app/dom.js";
import { attempt, confirmFirst, toast } from "../app/overlays.js";
import { dateOf, isolated, personName, say } from "../app/words.js";
import { unblock } from "../pieces/nuisances.js";
import { makeRecoveryCode } from "../pieces/recovery.js";

/** @import { Api } from "../api/types" */

/** @param {string | null} madeAt @param {(madeAt: string) => void} made */
export function recoveryPanel(madeAt, made) {
  const make = () => makeRecoveryCode().then(made);
  const askFirst = () => confirmFirst(say("Make a new code", "换一个恢复码"), say("The code that you have now will stop working.", "现在的恢复码会作废。"), make);
  return h("div.panel", {}, h("div.field", {}, h("div.inline", {},
    h("span.label", {}, say("Recovery code", "恢复码"), h("small", {}, madeAt
      ? say(`Made ${dateOf(madeAt)}. It lets you back in if you lose your devices.`, `生成于 ${dateOf(madeAt)}。设备丢了可以用它找回账号。`)
      : say("You have none. Without one, a cleared browser loses this account.", "还没有。没有它，清理浏览器后账号就找不回了。"))),
    madeAt ? h("button.button", { onclick: askFirst }, say("Replace", "更换")) : h("button.button.primary", { onclick: attempt(make) }, say("Get one", "生成")),
  )));
}

/** @param {Api["BlockEntry"][]} blocks @param {(player: string) => void} unblocked */
export function blocksPanel(blocks, unblocked) {
  const title = say("Blocked players", "黑名单");
  return blocks.length > 0 && h("section", { "aria-label": title }, h("h2", {}, title), h("div.panel", {}, blocks.map((each) =>
    h("div.field.beside", { "data-key": each.player, "data-about": each.player },
      h("span.label", {}, h("bdi", {}, personName(each.name))),
      h("button.button", { onclick: attempt(async () => {
        await unblock(each);
        unblocked(each.player);
        toast(say(`${isolated(personName(each.name))} is unblocked.`, `已把 ${isolated(personName(each.name))} 移出黑名单。`));
      }) }, say("Unblock", "移出")),
    ),
  )));
}

export function downloadButton() {
  return h("button.button", { onclick: attempt(downloadData) }, say("Download my data", "下载我的数据"));
}

async function downloadData() {
  const read = (after = "") => /** @type {Promise<Api["MyData"]>} */ (call("GET", `/v1/me/data?after=${after}`, undefined, { patient: Boolean(after) }));
  let { next, ...all } = await read();
  while (next) {
    toast(say(`Collecting your data: ${all.records.length} records so far…`, `正在收集你的数据，已有 ${all.records.length} 条……`));
    const page = await read(next);
    all.records.push(...page.records);
    next = page.next;
  }
  saveFile(new Blob([JSON.stringify(all, null, 1)], { type: "application/json" }), `paizhuo-${all.at.slice(0, 10)}.json`);
  toast(say("Your data is in your downloads.", "数据已存到“下载”里。"));
}
