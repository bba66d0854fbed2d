// A club's standings in one game, for all time or a month.

import { download } from "../api/client.js";
import { h } from "../app/dom.js";
import { gameName, GAMES } from "../app/games.js";
import { attempt, reporting } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { locale, personName, say, signed } from "../app/words.js";
import { showRatings } from "./chart.js";
import { Paged } from "../pieces/paged.js";

/** @typedef {import("../api/types").Api["StandingRow"]} Row */

const SETTLED_AFTER = 10;

/** @type {import("./types").MakePart} */
export function standings(club, redraw) {
  const which = { game: "", month: "", by: "rating" };
  const path = (ending = "") => `/v1/clubs/${club.id}/standings${ending}?${new URLSearchParams(which)}`;
  /** @type {Paged<Row>} */
  let list;
  /** @type {Promise<void> | null} */
  let opening = null;

  /** It opens on the game that the address names, or else on one that the club has played. */
  async function firstLook() {
    const named = location.hash.split("/")[4];
    const games = [...GAMES.keys()];
    for (const game of GAMES.has(named) ? [named] : [...games, games[0]]) {
      which.game = game;
      list = new Paged(path(), "standings");
      await list.look();
      if (list.rows.length > 0) return;
    }
  }

  async function look() {
    const isFirst = !opening;
    await (opening ??= firstLook().catch((error) => ((opening = null), Promise.reject(error))));
    return isFirst || list.look();
  }

  /** @param {Partial<typeof which>} changes */
  function change(changes) {
    Object.assign(which, changes);
    list = new Paged(path(), "standings");
    redraw();
    reporting(list.look().then(redraw));
  }

  /** @param {string} by @param {string} label */
  function sortedBy(by, label) {
    return h("th", { scope: "col", "aria-sort": by === which.by ? "descending" : null }, h("button", { onclick: () => change({ by }) }, label));
  }

  /** @param {Row} row @param {boolean} withChallenges */
  function line(row, withChallenges) {
    return h("tr", { "data-key": row.player, "data-about": row.player, class: { own: row.player === recall("player") } },
      h("td", {}, row.rank),
      h("th", { scope: "row" }, h("button", { onclick: attempt(() => showRatings(club, row, which.game)) }, h("bdi", {}, personName(row.name)))),
      h("td", {}, h("b", {}, row.rated ? row.rating : "–"), row.rated > 0 && row.rated < SETTLED_AFTER && "?"),
      h("td", {}, `${row.wins}/${row.tables}`),
      h("td", {}, signed(row.score)),
      withChallenges && h("td", {}, row.challenge_points),
    );
  }

  function figures() {
    const withChallenges = which.by !== "rating" || list.rows.some((row) => row.challenge_points);
    const heading = (/** @type {string} */ label) => h("th", { scope: "col" }, label);
    const rating = say("Rating", "等级分");
    const saved = `${club.name} ${gameName(which.game)} ${which.month || say("all time", "总榜")}.csv`;
    return [
      h("div.panel.ranking", {}, h("table", {},
        h("thead", {}, h("tr", {},
          heading("#"), heading(say("Player", "玩家")), withChallenges ? sortedBy("rating", rating) : heading(rating),
          heading(say("Won", "胜/桌")), heading(say("Score", "总分")), withChallenges && sortedBy("challenge_points", say("Chall.", "同牌赛")),
        )),
        h("tbody", {}, list.rows.map((row) => line(row, withChallenges))),
      )),
      list.moreButton(redraw),
      h("p.note", {},
        say(`Tap a name for their rating over time. Only tables without bots are rated, and ? marks fewer than ${SETTLED_AFTER} of them.`,
          `点名字看等级分走势。没有机器人的牌桌才算等级分，不满 ${SETTLED_AFTER} 桌的带问号。`),
        which.month && say(" Each month everyone starts again at 1500.", "月榜每月从 1500 分重新算起。"),
      ),
      h("button.button", { onclick: attempt(() => download(path(".csv"), saved)) }, say("Download for Excel (CSV)", "下载 Excel 表格（CSV）")),
    ];
  }

  function draw() {
    const oninput = (/** @type {{target: HTMLSelectElement}} */ { target }) => change({ month: target.value, by: "rating" });
    const nothing = say(`Nobody has a result in ${gameName(which.game)} here yet.`, `还没有${gameName(which.game)}的成绩。`);
    return [
      h("div.chips", { role: "group", "aria-label": say("Game", "玩法") }, [...GAMES.keys()].map((game) =>
        h("button.chip", { "aria-pressed": game === which.game, onclick: () => change({ game, by: "rating" }) }, gameName(game)))),
      h("select", { "aria-label": say("Period", "时间范围"), oninput },
        h("option", { value: "" }, say("All time", "总榜")),
        monthsOf(club).map((month) => h("option", { value: month, selected: month === which.month }, monthName(month))),
      ),
      list.rows.length > 0 ? figures() : h("p.empty", { role: "status" }, list.isLoaded ? nothing : say("Loading…", "加载中…")),
    ];
  }

  return { look, draw };
}

/** Latest first. @param {import("./types").Club} club */
function monthsOf({ month, created_at: createdAt }) {
  const first = new Date(Date.parse(createdAt) - 12 * 3600_000).toISOString().slice(0, 7); // In any time zone.
  const months = [month];
  for (const date = new Date(month); months[months.length - 1] > first; ) {
    date.setUTCMonth(date.getUTCMonth() - 1);
    months.push(date.toISOString().slice(0, 7));
  }
  return months;
}

/** @param {string} month */
function monthName(month) {
  return new Date(month).toLocaleDateString(locale, { year: "numeric", month: "long", timeZone: "UTC" });
}
