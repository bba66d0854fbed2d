// A club's name, time zone and house rules, and the ways out of it.

import { call } from "../api/client.js";
import { nameInput } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName, GAMES } from "../app/games.js";
import { attempt, confirmFirst, sheet, toast } from "../app/overlays.js";
import { say } from "../app/words.js";
import { chooseTimeZone, zoneName } from "../screens/time-zones.js";
import { rulesForm, rulesOf, rulesToSend, summaryOf } from "./rules.js";

/** @import { Club } from "./types" */

/** @param {Club} club @param {() => void} redraw */
export function showSettings(club, redraw) {
  const path = `/v1/clubs/${club.id}`;
  const { body } = sheet(say("Club settings", "俱乐部设置"));

  /** @param {Club} changed */
  function take(changed) {
    Object.assign(club, changed);
    redraw();
    draw();
  }

  const save = (/** @type {object} */ changes) => call("PATCH", path, changes).then(take);

  /** Only an admin can tap it. @param {string} label @param {string} value @param {() => void} onclick */
  function setting(label, value, onclick) {
    const content = h("span.label", {}, label, h("small", {}, value));
    return club.admin ? h("button.field.beside.onward", { onclick }, content) : h("div.field", {}, content);
  }

  function askToReplaceLink() {
    confirmFirst(say("Change the link", "更换链接"), say("The old link and code stop working. Members stay.", "旧的链接和邀请码会失效，现有成员不受影响。"),
      () => call("POST", `${path}/code`).then(take));
  }

  function askToLeave() {
    const warning = club.members === 1 && !club.room
      ? say("You are its last member, so the club and all its results will be deleted.", "你是最后一名成员，退出后俱乐部和全部战绩都会删除。")
      : say("You leave its standings and lobbies. Your results are kept, and count again if you come back.", "你会从排行榜和等人的牌桌上移除。战绩会保留，再加入就恢复。");
    confirmFirst(say("Leave the club", "退出俱乐部"), warning, () => call("POST", `${path}/leave`).then(goAway));
  }

  function askToClose() {
    const warning = say("The club, its standings and all its results are deleted for everyone. This cannot be undone.", "俱乐部、排行榜和所有人的战绩都会删除，不能恢复。");
    // A repeat of a request that got through finds it gone already.
    confirmFirst(say("Close the club", "解散俱乐部"), warning, () => call("DELETE", path).catch((error) => error.status === 404 || Promise.reject(error)).then(goAway));
  }

  function draw() {
    update(body,
      h("section", {}, h("h3", {}, say("House rules", "俱乐部规则")), h("div.panel", {}, [...GAMES.keys()].map((game) =>
        setting(gameName(game), summaryOf(game, rulesOf(club, game)), () => editRules(club, game, save))))),
      h("div.panel", {},
        setting(say("Name", "名称"), club.name, () => rename(club, save)),
        setting(say("Time zone", "时区"), zoneName(club.time_zone), () => chooseTimeZone(club.time_zone, (zone) => save({ time_zone: zone }))),
      ),
      !club.admin && h("p.note", {}, say("Only admins can change these.", "只有管理员可以修改。")),
      h("div.stack", {},
        club.admin && h("button.button", { onclick: askToReplaceLink }, say("Change the link", "更换链接")),
        h("button.button.risky", { onclick: askToLeave }, say("Leave the club", "退出俱乐部")),
        club.admin && h("button.button.risky", { onclick: askToClose }, say("Close the club", "解散俱乐部")),
      ),
    );
  }

  draw();
}

function goAway() {
  location.replace("#/clubs");
}

/** @param {Club} club @param {(changes: object) => Promise<unknown>} save */
function rename(club, save) {
  const submit = (/** @type {{target: HTMLFormElement}} */ { target }) => save({ name: String(new FormData(target).get("name")).trim() }).then(close);
  const { close } = sheet(say("Name", "名称"), h("form.inline", { onsubmit: attempt(submit) },
    nameInput({ value: club.name, "aria-label": say("The club’s name", "俱乐部名称") }),
    h("button.button.primary", {}, say("Save", "保存")),
  ));
}

/** @param {Club} club @param {string} game @param {(changes: object) => Promise<unknown>} save */
function editRules(club, game, save) {
  const { body, close } = sheet(say(`House rules: ${gameName(game)}`, `${gameName(game)}的规则`));
  const rules = rulesOf(club, game);
  const form = rulesForm(game, rules, draw);

  /** @param {import("./types").Rules | null} kept */
  async function keep(kept) {
    await save({ rules: { [game]: kept } });
    close();
    toast(say("Saved. New tables start from these rules.", "已保存，之后开的桌按这个规则。"));
  }

  function draw() {
    update(body, h("form.stack", { onsubmit: attempt(() => keep(rulesToSend(game, rules))) },
      form(),
      h("div.buttons.foot", {},
        game in club.rules && h("button.button", { type: "button", onclick: attempt(() => keep(null)) }, say("Back to usual", "恢复默认")),
        h("button.button.primary", {}, say("Save", "保存")),
      ),
    ));
  }

  draw();
}
