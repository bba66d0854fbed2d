// A club's members, the link by which more can join, and what an admin does about them.

import { call } from "../api/client.js";
import { copyable } from "../app/controls.js";
import { h } from "../app/dom.js";
import { attempt, closeSheets, confirmFirst, sheet } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { counted, dateOf, isolated, locale, personName, say } from "../app/words.js";
import { nuisanceButton } from "../pieces/nuisances.js";
import { Paged } from "../pieces/paged.js";

/** @typedef {import("../api/types").Api["MemberEntry"]} Member */

/** @type {import("./types").MakePart} */
export function members(club, redraw) {
  const path = `/v1/clubs/${club.id}`;
  /** @type {Paged<Member>} */
  const list = new Paged(`${path}/members`, "members");
  let wanted = "";

  /** They are sent in no useful order, so all are read. */
  async function look(afresh = list.rows.filter((each) => !each.barred).length !== club.members) {
    const hasChanged = await list.look(afresh);
    await list.more(Infinity);
    return hasChanged;
  }

  /** @param {Member} member @param {string} method @param {object} [changes] */
  async function send(member, method, changes) {
    await call(method, `${path}/members/${member.player}`, changes);
    closeSheets();
    Object.assign(club, (await Promise.all([call("GET", path), look(true)]))[0]);
    redraw();
  }

  /** @param {Member} member */
  function manage(member) {
    const name = isolated(personName(member.name));
    /** @param {string} label @param {object} changes */
    const atOnce = (label, changes) => h("button.button", { onclick: attempt(() => send(member, "PATCH", changes)) }, label);
    /** @param {string} label @param {string} warning @param {() => Promise<unknown>} work */
    const warily = (label, warning, work) => h("button.button.risky", { onclick: () => confirmFirst(label, warning, work) }, label);
    sheet(name, h("div.stack", {}, member.barred ? atOnce(say("Lift the bar", "解除拉黑"), { barred: false }) : [
      atOnce(member.admin ? say("Stop being an admin", "取消管理员") : say("Make an admin", "设为管理员"), { admin: !member.admin }),
      member.player !== recall("player") && [
        warily(say("Remove", "移出"), say(`${name} leaves the standings and the club’s lobbies, but can come back by its link.`,
          `${name} 会从排行榜和等人的牌桌上移除，之后还能用链接再加入。`), () => send(member, "DELETE")),
        warily(say("Remove and bar", "移出并拉黑"), say(`${name} is removed, and cannot come back until an admin lifts the bar.`,
          `${name} 会被移出，管理员解除拉黑之前不能再加入。`), () => send(member, "PATCH", { barred: true })),
      ],
    ]));
  }

  /** @param {Member} member */
  function memberRow(member) {
    const content = [
      h("span.label", {}, h("bdi", {}, personName(member.name)), h("small", {}, say(`joined ${dateOf(member.joined_at)}`, `${dateOf(member.joined_at)} 加入`))),
      member.admin && h("span.tag", {}, say("Admin", "管理员")),
    ];
    return h("li", { "data-key": member.player, "data-about": member.player },
      club.admin ? h("button.field.beside.onward", { onclick: () => manage(member) }, content) : h("div.field.beside", {}, content));
  }

  /** @param {string} title @param {boolean} barred */
  function section(title, barred) {
    const found = list.rows.filter((each) => each.barred === barred && each.name.toLowerCase().includes(wanted));
    found.sort((one, other) => Number(other.admin) - Number(one.admin) || one.name.localeCompare(other.name, locale));
    return found.length > 0 && h("section", { "aria-label": title }, h("h2", {}, title), h("ul.panel", {}, found.map(memberRow)));
  }

  function draw() {
    const link = `${location.origin}/#/join-club/${club.code}`;
    const share = () => navigator.share({ title: club.name, url: link }).catch(() => {});
    const search = say("Find a member", "查找成员");
    const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => ((wanted = target.value.trim().toLowerCase()), redraw());
    return [
      h("div.panel.stack", { "data-key": club.code },
        h("p", {}, say("Send friends this link. Anyone who has it can join.", "把链接发给牌友，有链接就能加入。")),
        copyable(say("The club’s link", "俱乐部链接"), link),
        h("div.inline", {},
          h("p", {}, say("Code ", "邀请码 "), h("b", {}, `${club.code.slice(0, 4)} ${club.code.slice(4)}`)),
          "share" in navigator && h("button.button", { onclick: share }, say("Share", "分享")),
        ),
      ),
      (list.rows.length > 12 || wanted) && h("input", { type: "search", placeholder: search, "aria-label": search, oninput }),
      section(say(counted(club.members, "member"), `${club.members} 名成员`), false),
      section(say("Barred", "已拉黑"), true),
      nuisanceButton(list.rows, "link"),
    ];
  }

  return { look, draw };
}
