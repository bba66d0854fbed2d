// A club's lobbies and games, and opening one by its house rules.

import { goTo, join, openTable } from "../api/seating.js";
import { h, update } from "../app/dom.js";
import { emblem, gameChooser, gameName, GAMES } from "../app/games.js";
import { attempt, sheet } from "../app/overlays.js";
import { counted, dateOf, isolated, listed, say, seatName } from "../app/words.js";
import { Paged } from "../pieces/paged.js";
import { quickPlayOrders } from "../table/quick-play.js";
import { rulesForm, rulesOf, rulesToSend, summaryOf } from "./rules.js";

/** @import { Api } from "../api/types" */
/** @import { Club } from "./types" */

/** @type {import("./types").MakePart} */
export function tables(club, redraw) {
  /** @type {Paged<Api["ClubTable"]>} */
  const list = new Paged(`/v1/clubs/${club.id}/tables`, "tables");

  /** @param {string} title @param {string} status */
  function section(title, status) {
    const rows = list.rows.filter((table) => table.status === status).map(tableRow);
    return rows.length > 0 && h("section", { "aria-label": title }, h("h2", {}, title), h("ul.tables", {}, rows));
  }

  return {
    look: () => list.look(),
    draw: () => [
      section(say("Waiting for players", "等人入座"), "waiting"),
      section(say("In play", "正在打"), "playing"),
      list.moreButton(redraw),
      list.rows.length === 0 && h("p.empty", {}, say("No table is open. Open one, and every member sees it here.", "现在没有牌桌。开一桌，所有成员都能在这里看到。")),
      h("div.buttons.foot", {}, h("button.button.primary", { onclick: () => chooseGame(club) }, say("New table", "开一桌"))),
    ],
  };
}

/** @param {Api["ClubTable"]} table */
function tableRow({ id, code, game, seats, seat, deal, public: isPublic, created_at: createdAt }) {
  const free = seats.filter((each) => !each).length;
  const href = seat !== null || (!code && isPublic) ? `#/table/${id}` : code && `#/join/${code}`;
  const progress = code ? say(`Waiting for ${counted(free, "more player")}`, `还差 ${free} 人`) : say(`Deal ${deal}`, `第 ${deal} 局`);
  const offer = seat !== null ? say("Your table", "你在这桌") : code ? say("Take a seat", "入座") : isPublic && say("Watch", "旁观");
  return h("li.listed", { "data-key": id, "data-about": id }, h(href ? "a.entry" : "div.entry", { href },
    emblem(game),
    h("span.label", {},
      h("span.inline", {}, h("b", {}, gameName(game)), h("small", {}, dateOf(createdAt))),
      h("small.company", {}, listed(seats.flatMap((each, number) => (each ? [isolated(seatName(each, number))] : [])))),
      h("span.inline.progress", {}, progress, offer && h("span.tag", {}, offer)),
    ),
  ));
}

/** @param {Club} club */
function chooseGame(club) {
  const { body } = sheet(say("New table", "开一桌"));
  let game = [...GAMES.keys()].find((id) => id in club.rules) ?? [...GAMES.keys()][0];
  let rules = rulesOf(club, game);
  /** @type {ReturnType<typeof rulesForm> | null} */
  let form = null;

  /** @param {{submitter: HTMLButtonElement}} event */
  async function open({ submitter }) {
    const { options, clock, quick_play: easy, hints } = rulesToSend(game, rules, rulesOf(club, game));
    const wish = { game, club: club.id, options };
    const table = submitter.value === "match"
      ? await openTable("/v1/tables/match", wish)
      : await openTable("/v1/tables", { ...wish, clock: clock ?? undefined, hints, orders: quickPlayOrders(easy) });
    // Joining one's own table adds entropy to its shuffles, and the table is there without it.
    if (table.code && table.status === "waiting") await join(table.code).catch(() => {});
    goTo(table);
  }

  /** @param {string} id */
  function choose(id) {
    [game, rules, form] = [id, rulesOf(club, id), null];
    draw();
  }

  function draw() {
    update(body, h("form.stack", { onsubmit: attempt(open) },
      gameChooser(game, choose),
      form ? form() : h("div.panel", {},
        h("p.field", {}, h("span.label", {}, say("House rules", "俱乐部规则"), h("small", {}, summaryOf(game, rules)))),
        h("button.link", { type: "button", onclick: () => ((form = rulesForm(game, rules, draw)), draw()) }, say("Change them for this table", "这一桌改一下")),
      ),
      h("p.note", {}, say("The result counts in the standings. It is rated if no bot sits down.", "成绩计入排行榜；没有机器人入座才算等级分。")),
      h("div.buttons.foot", {},
        !form && h("button.button", { value: "match" }, say("Quick match", "快速匹配")),
        h("button.button.primary", {}, say("Open the table", "开桌")),
      ),
    ));
  }

  draw();
}
