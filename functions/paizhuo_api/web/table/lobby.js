// A table that waits for players.

import { call } from "../api/client.js";
import { inviteLink, join } from "../api/seating.js";
import { copyable, topBar } from "../app/controls.js";
import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { attempt, closeSheets, confirmFirst } from "../app/overlays.js";
import { counted, isolated, listed, personName, say } from "../app/words.js";
import { chooseBots } from "../pieces/bot-levels.js";
import { howToPlayButton } from "../pieces/guide.js";
import { askToLeave } from "./menu.js";
import { isWorthOffering, ownQuickPlay } from "./quick-play.js";
import { waitingRoom } from "./seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

/** @param {import("./feed.js").Feed} feed @param {Child} rules @param {Child} pushOffer @param {Child} talk */
export function lobby(feed, rules, pushOffer, talk) {
  const { table } = feed;
  const code = table.code ?? "";
  const share = () => navigator.share({ title: gameName(table.game), url: inviteLink(code) }).catch(() => {});

  /** @param {number} seat */
  async function move(seat) {
    await join(code, seat);
    await feed.reload();
  }

  function fillWithBots() {
    return chooseBots(table.game, async (level) => {
      await call("POST", `${feed.path}/bots`, { bot_level: level });
      closeSheets();
      await feed.reload();
    });
  }

  function askToStartWithoutThem() {
    const warning = say(`Bots take the seats that are kept for ${awaitedAt(table)}, who cannot join after that.`,
      `机器人会坐上留给 ${awaitedAt(table)} 的座位，之后就不能再入座了。`);
    confirmFirst(say("Start without them", "不等了，开局"), warning, fillWithBots);
  }

  return h("div.column", { "data-key": "lobby" },
    topBar(gameName(table.game), [howToPlayButton(table.game, table.options), talk]),
    h("p.lead", { role: "status" }, standing(table),
      h("small", {}, say("You need not wait here: it stays in My tables, and closes if it is not full in 7 days.", "不用守在这里，“我的牌桌”里找得到。7 天凑不齐会散桌。")),
    ),
    pushOffer,
    waitingRoom(table, table.seat, move),
    code && h("div.panel.stack.invite", {},
      table.club && h("p", {}, say("Members see this table in ", "成员在"), h("a.link", { href: `#/club/${table.club}` }, say("the club", "俱乐部")), say(".", "里都能看到这一桌。")),
      !table.club && h("p", {}, table.quick_match || table.awaited.length > 0
        ? say("Friends can join with this link too.", "朋友也可以用这个链接入座。")
        : say("Send friends this link. Play starts when the seats are full.", "把链接发给朋友，人齐就开局。")),
      copyable(say("Invite link", "邀请链接"), inviteLink(code)),
      h("div.inline", {},
        h("p", {}, say("Code ", "邀请码 "), h("b.code", {}, `${code.slice(0, 4)} ${code.slice(4)}`)),
        "share" in navigator && h("button.button", { onclick: share }, say("Share", "分享")),
      ),
    ),
    table.seat !== null && isWorthOffering(table) && h("div.panel", {}, ownQuickPlay(feed)),
    h("div.panel", {}, rules),
    table.seat !== null && h("div.buttons.foot", {},
      h("button.button", { onclick: () => askToLeave(feed) }, say("Leave", "离桌")),
      table.seat === table.host &&
        h("button.button.primary", { onclick: table.awaited.length > 0 ? askToStartWithoutThem : attempt(fillWithBots) }, say("Fill with bots", "机器人补位")),
    ),
  );
}

/** @param {Table} table */
function standing(table) {
  const free = table.seats.filter((seat) => !seat).length - table.awaited.length;
  const more = counted(free, "more player");
  if (table.quick_match) return say(`Looking for ${more} with the same rules…`, `正在找规则相同的牌友，还差 ${free} 人……`);
  if (table.awaited.length === 0) return say(`Waiting for ${more}.`, `还差 ${free} 人。`);
  return say(`Rematch: waiting for ${awaitedAt(table)}${free ? `, and ${more}` : ""}.`, `再来一桌：正在等 ${awaitedAt(table)}${free ? `，另外还差 ${free} 人` : ""}。`);
}

/** @param {Table} table */
function awaitedAt({ awaited }) {
  return listed(awaited.map(({ name }) => isolated(personName(name))));
}
