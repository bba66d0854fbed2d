// A table that waits for players.

import { call } from "../api/client.js";
import { inviteLink, join } from "../api/seating.js";
import { countdown, secondsUntil } from "../app/clock.js";
import { copyable, topBar } from "../app/controls.js";
import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { attempt, closeSheets, confirmFirst } from "../app/overlays.js";
import { counted, isolated, listed, personName, say } from "../app/words.js";
import { chooseBots } from "../pieces/bot-levels.js";
import { howToPlayButton } from "../pieces/guide.js";
import { nuisanceButton } from "../pieces/nuisances.js";
import { askToLeave } from "./menu.js";
import { isWorthOffering, ownQuickPlay } from "./quick-play.js";
import { waitingRoom } from "./seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

/** @param {import("./feed.js").Feed} feed @param {Child} rules @param {Child} pushOffer @param {Child} talk */
export function lobby(feed, rules, pushOffer, talk) {
  const { table } = feed;
  const code = table.code ?? "";
  const isHost = table.seat === table.host;
  const mayFill = isHost || secondsUntil(table.bots_from ?? "") === 0;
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

  async function arrange() {
    (await import("../running/hosting.js")).showSeats(feed);
  }

  function askToStartWithoutThem() {
    const warning = say(`Bots take the seats that are kept for ${awaitedAt(table)}, who could then join only as a substitute.`,
      `机器人会坐上留给 ${awaitedAt(table)} 的座位，之后只能申请替补。`);
    confirmFirst(say("Start without them", "不等了，开局"), warning, fillWithBots);
  }

  return h("div.column", { "data-key": "lobby" },
    topBar(gameName(table.game), [howToPlayButton(table.game, table.options), talk]),
    h("p.lead", { role: "status" }, standing(table),
      h("small", {}, say("You need not wait here: it stays in My tables, and closes if it is not full in 7 days.", "不用守在这里，“我的牌桌”里找得到。7 天凑不齐会散桌。")),
    ),
    pushOffer,
    waitingRoom(table, table.seat, move),
    table.seat !== null && !isHost && waitForHost(table),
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
    isHost && table.seats.filter(Boolean).length > 1 && h("button.button", { onclick: attempt(arrange) }, say("Swap seats or remove someone", "调换座位、请人离座")),
    isHost && waitForHost(table),
    table.seat !== null && isWorthOffering(table) && h("div.panel", {}, ownQuickPlay(feed)),
    h("div.panel", {}, rules),
    table.seat !== null && nuisanceButton(table.seats, "link", () => ({ table: feed.table })),
    table.seat !== null && h("div.buttons.foot", {},
      h("button.button", { onclick: () => askToLeave(feed) }, say("Leave", "离桌")),
      h("button.button.primary", { disabled: !mayFill, onclick: table.awaited.length > 0 ? askToStartWithoutThem : attempt(fillWithBots) }, say("Fill with bots", "机器人补位")),
    ),
  );
}

/** Nothing changes at the table when the wait for its host ends. @param {import("./feed.js").Feed} feed @param {() => void} redraw @param {AbortSignal} signal */
export function watchWaitForHost(feed, redraw, signal) {
  let wasOver = false;
  const timer = setInterval(() => {
    const { bots_from: botsFrom } = feed.table;
    if (!botsFrom) return clearInterval(timer);
    if (wasOver !== (wasOver = secondsUntil(botsFrom) === 0)) redraw();
  }, 1000);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {Table} table */
function waitForHost({ seat, host, seats, bots_from: botsFrom }) {
  if (!botsFrom || seats.filter((each) => each?.player).length < 2) return null;
  if (secondsUntil(botsFrom) === 0) return h("p.note", {}, say("The wait for the host is over, so any player can start with bots.", "已经等了桌主一阵，现在谁都可以让机器人补位。"));
  const rule = seat === host ? say("If you do nothing, the others can start with bots: ", "你一直没动静的话，其他人也可以让机器人补位：")
    : say("If the host does nothing, you can start with bots: ", "桌主一直没动静的话，你也可以让机器人补位：");
  return h("p.note", {}, rule, countdown(botsFrom, 0));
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
