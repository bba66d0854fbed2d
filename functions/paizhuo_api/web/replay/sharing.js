// Making and withdrawing a deal's link.

import { call } from "../api/client.js";
import { copyable, toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, sheet } from "../app/overlays.js";
import { say } from "../app/words.js";

/** @param {string} dealPath @param {number} frame the one on show */
export async function showSharing(dealPath, frame) {
  const path = `${dealPath}/link`;
  /** @type {{code: string} | null} */
  let link = await call("GET", path);
  let [fromHere, withdrawn] = [false, false];
  const { body } = sheet(say("Share this deal", "分享这一局"));

  async function make() {
    link = await call("POST", path);
    draw();
  }

  async function withdraw() {
    await call("DELETE", `/v1/replays/${link?.code}`);
    [link, withdrawn] = [null, true];
    draw();
  }

  /** @param {string} url */
  function made(url) {
    return [
      h("div", { "data-key": url }, copyable(say("Link to the deal", "复盘链接"), url)),
      frame > 0 && toggle(say(`Open at move ${frame}`, `从第 ${frame} 步开始看`), null, fromHere, (on) => ((fromHere = on), draw())),
      h("div.buttons", {},
        h("button.button.risky", { onclick: attempt(withdraw) }, say("Withdraw the link", "撤回链接")),
        "share" in navigator && h("button.button", { onclick: () => navigator.share({ url }).catch(() => {}) }, say("Send", "发送")),
      ),
    ];
  }

  function draw() {
    update(body,
      h("p", {}, say("Anyone with the link can watch this one deal, with all hands and the players' names, without signing in.",
        "拿到链接的人不用登录，就能看到这一局的各家手牌和名字，看不到别的局。")),
      h("p.note", {}, say("Any of the table's players can withdraw it. Otherwise it lasts as long as the table is kept.",
        "同桌的任何一位都可以撤回。不撤回的话，牌桌保存多久它就有效多久。")),
      h("p", { role: "status" }, withdrawn && !link && h("b", {}, say("The link is withdrawn, and no longer works.", "链接已撤回，打不开了。"))),
      link ? made(`${location.origin}/#/shared/${link.code}${fromHere ? `/${frame}` : ""}`)
        : h("button.button.primary", { onclick: attempt(make) }, say("Make a link", "生成链接")),
    );
  }
  draw();
}
