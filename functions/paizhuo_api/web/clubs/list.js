// A player's clubs, and the way to start one: #/clubs.

import { call, randomText } from "../api/client.js";
import { codeIn } from "../api/seating.js";
import { nameInput, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, sheet } from "../app/overlays.js";
import { counted, say } from "../app/words.js";

/** @import { Api } from "../api/types" */

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root }) {
  /** @type {Api["MyClubs"]} */
  const { clubs } = await call("GET", "/v1/me/clubs");
  update(root, h("div.column", {},
    topBar(say("Clubs", "俱乐部")),
    h("ul.tables", {}, clubs.map(clubRow)),
    clubs.length === 0 && h("p.empty", {}, say(
      "A club keeps your group’s house rules, results and ratings. Start one and send friends its link.",
      "俱乐部替你们记住规则、战绩和等级分。建一个，把链接发给牌友就行。")),
    h("div.buttons.foot", {},
      h("button.button", { onclick: askForCode }, say("Enter a code", "输入邀请码")),
      h("button.button.primary", { onclick: askForName }, say("Start a club", "创建俱乐部")),
    ),
  ));
}

/** @param {Api["ClubEntry"]} club */
function clubRow({ id, name, members, admin, room }) {
  const facts = [say(counted(members, "member"), `${members} 人`), room && say("from a chat group", "来自群聊"), admin && say("you are an admin", "你是管理员")];
  return h("li.listed", {}, h("a.entry.roomy.onward", { href: `#/club/${id}` },
    h("span.label", {}, h("b", {}, h("bdi", {}, name)), h("small", {}, facts.filter(Boolean).join(" · "))),
  ));
}

function askForName() {
  const sheetKey = randomText();
  /** @type {string[]} Trying a name again keeps its key, so it cannot start a second club. */
  const tried = [];

  /** @param {{target: HTMLFormElement}} event */
  async function start({ target }) {
    const name = String(new FormData(target).get("name")).trim();
    tried.push(name);
    const club = await call("POST", "/v1/clubs", { name }, { headers: { "Idempotency-Key": sheetKey + tried.indexOf(name) } });
    location.hash = `#/club/${club.id}/members`;
  }

  sheet(say("Start a club", "创建俱乐部"), h("form.stack", { onsubmit: attempt(start) },
    h("label.stack.caption", {}, say("The club’s name", "俱乐部名称"), nameInput({ autocomplete: "off", enterkeyhint: "go" })),
    h("button.button.primary", {}, say("Start", "创建")),
  )).body.querySelector("input")?.focus();
}

function askForCode() {
  /** @param {{target: HTMLFormElement}} event */
  async function go({ target }) {
    const code = codeIn(String(new FormData(target).get("code")));
    await call("GET", `/v1/invites/${code}/club`);
    location.hash = `#/join-club/${code}`;
  }
  const label = say("The club’s code or link", "俱乐部的邀请码或链接");
  sheet(say("Join a club", "加入俱乐部"), h("form.inline", { onsubmit: attempt(go) },
    h("input", { name: "code", required: true, autocapitalize: "characters", autocomplete: "off", "aria-label": label, placeholder: label }),
    h("button.button.primary", {}, say("Find", "查找")),
  )).body.querySelector("input")?.focus();
}
