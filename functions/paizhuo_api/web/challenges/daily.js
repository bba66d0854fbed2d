// A club's daily challenge: how it stands, and an admin's form for it.

import { call } from "../api/client.js";
import { h, update } from "../app/dom.js";
import { gameChooser, gameName, GAMES } from "../app/games.js";
import { attempt, closeSheets, confirmFirst, sheet } from "../app/overlays.js";
import { momentOf, say } from "../app/words.js";
import { chooseTimeZone, zoneName } from "../screens/time-zones.js";
import { forChallenges } from "./entering.js";

/** @import { Club } from "../clubs/types" */
/** @import { Daily } from "./types" */

const TITLE = say("Daily challenge", "每日同牌赛");
const USUAL_HOUR = 20;

/** @param {Club} club @param {Daily | null} daily @param {(daily: Daily | null) => void} changed */
export function dailyRow(club, daily, changed) {
  const content = h("span.label", {}, TITLE, daily ? inWords(daily, club).map((line) => h("small", {}, line)) : h("small", {}, say("Off", "未开启")));
  if (!club.admin) return daily && h("div.panel", {}, h("div.field", {}, content));
  return h("div.panel", {}, h("button.field.beside.onward", { "data-key": "daily", onclick: () => editDaily(club, daily, changed) }, content));
}

/** @param {Daily} daily @param {Club} club */
function inWords({ game, hour, time_zone: zone, opens_at: opensAt }, { admin }) {
  const stopped = say("Stopped, since nobody played for a week. ", "一周没人打，已自动停止。")
    + (admin ? say("Tap to start it again.", "点这里重新开启。") : say("An admin can start it again.", "管理员可以重新开启。"));
  return [
    `${gameName(game)} · ${hourName(hour)} · ${zoneName(zone)}`,
    opensAt ? say(`The next opens ${momentOf(opensAt)}, your time.`, `下一场：${momentOf(opensAt)}（你的时间）`) : stopped,
  ];
}

/** @param {number} hour */
function hourName(hour) {
  return `${String(hour).padStart(2, "0")}:00`;
}

/** @param {Club} club @param {Daily | null} daily @param {(daily: Daily | null) => void} changed */
function editDaily(club, daily, changed) {
  const path = `/v1/clubs/${club.id}/daily`;
  const games = [...GAMES.keys()];
  const form = { game: daily?.game ?? games.find((id) => id in club.rules) ?? games[0], hour: daily?.hour ?? USUAL_HOUR, time_zone: daily?.time_zone ?? club.time_zone };
  const { body, close } = sheet(TITLE);

  /** @param {Partial<typeof form>} changes */
  async function change(changes) {
    Object.assign(form, changes);
    draw();
  }

  async function save() {
    changed(await call("POST", path, form).catch(forChallenges));
    close();
  }

  function askToStop() {
    const warning = say("No more will open. One that is open goes on until it closes.", "以后不再自动开赛，已经开始的那一场照常进行。");
    confirmFirst(say("Stop the daily challenge", "停止每日同牌赛"), warning, () => call("DELETE", path).then(() => (changed(null), closeSheets())));
  }

  function draw() {
    const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) => change({ hour: Number(target.value) });
    update(body,
      h("p.note", {}, say("A new deal opens each day, by the club’s rules, and closes as the next opens. It stops by itself when nobody has played for a week.",
        "每天按俱乐部规则开一场，下一场开始时上一场截止。连续一周没人打会自动停止。")),
      gameChooser(form.game, (game) => change({ game })),
      h("div.panel.club", {},
        h("label.field.beside", {}, h("span.label", {}, say("Opens at", "开赛时间")),
          h("select", { oninput }, Array.from({ length: 24 }, (_, hour) => h("option", { value: hour, selected: hour === form.hour }, hourName(hour))))),
        h("button.field.beside.onward", { onclick: () => chooseTimeZone(form.time_zone, (zone) => change({ time_zone: zone })) },
          h("span.label", {}, say("Time zone", "时区"), h("small", {}, zoneName(form.time_zone)))),
      ),
      h("div.buttons.foot", {},
        daily && h("button.button.risky", { onclick: askToStop }, daily.opens_at ? say("Stop", "停止") : say("Turn off", "关闭")),
        h("button.button.primary", { onclick: attempt(save) }, daily?.opens_at ? say("Save", "保存") : say("Start", "开启")),
      ),
    );
  }

  draw();
}
