// The sheets from which a player proposes a pause, a new clock, a removal or the end, and invites a substitute.

import { inviteLink } from "../api/seating.js";
import { chips, copyable } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, confirmFirst, sheet } from "../app/overlays.js";
import { duration, isServersBot, say } from "../app/words.js";
import { namesAt } from "./words.js";

/** @import { Table } from "../api/types" */
/** @import { Feed } from "../table/feed.js" */

const [MINUTE, HOUR, DAY] = [60, 3600, 24 * 3600];
const PAUSES = [15 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY, 14 * DAY, 30 * DAY];
const TURNS = [30, 2 * MINUTE, 10 * MINUTE, HOUR, 8 * HOUR, DAY, 3 * DAY, 7 * DAY];

/** @param {Feed} feed */
export function showProposals(feed) {
  const { body, signal, close } = sheet(say("Decide together", "大家商量"));

  /** @param {string} label @param {string} note @param {() => void} choose */
  function choice(label, note, choose) {
    return h("button.field.beside.onward", { "data-key": label, disabled: Boolean(feed.table.proposal), onclick: choose },
      h("span.label", {}, label, h("small", {}, note)));
  }

  function draw() {
    const { table } = feed;
    if (table.status !== "playing") return close();
    const turn = duration(table.clock.turn_seconds);
    update(body,
      h("p.aside", {}, table.proposal ? say("A proposal is being voted on, and there is one at a time.", "还有一项提议正在表决，同一时间只能有一项。")
        : isAlone(table) ? say("You are the only person here, so these take effect at once.", "这桌只有你一个人，选了就立即生效。")
        : say(`Everyone who is still playing must agree, within ${turn}. The clocks run meanwhile.`, `还在打的人都同意才算数，${turn}内有效；表决期间照常计时。`)),
      h("div.panel", {},
        choice(table.paused_until ? say("Change the pause", "改暂停时长") : say("Pause", "暂停"),
          say("For up to 30 days. Nobody loses any time.", "最长 30 天，剩余时间都会保留。"), () => askForPause(feed)),
        choice(say("Change the clock", "改时限"), say(`Now ${turn} a move.`, `现在每步 ${turn}。`), () => askForClock(feed)),
        otherPlayers(table).length > 0 &&
          choice(say("Remove a player", "请人离桌"), say("A bot takes their seat.", "座位由机器人接手。"), () => askWhomToRemove(feed)),
        choice(say("End the match now", "解散"), say("Only finished deals count.", "只算已经打完的局。"),
          () => confirmFirst(isAlone(table) ? say("End it", "确定解散") : say("Propose to end it", "提议解散"), endingWarning(table), () => feed.propose({ type: "end" }))),
      ),
      table.seats.some(isServersBot) && h("section.stack", {},
        h("h3", {}, say("Invite a substitute", "找人替补")),
        h("p.note", {}, say("With this link a friend can ask for a bot’s seat. They see its cards once all have agreed.", "朋友打开链接就能申请接手机器人的座位，大家同意后才能看到牌。")),
        copyable(say("Invite link", "邀请链接"), inviteLink(table.code ?? "")),
      ),
    );
  }

  draw();
  feed.watch(draw, signal);
}

/** @param {Table} table */
export function endingWarning({ deal }) {
  return deal > 1
    ? say(`Deal ${deal} is thrown in, and the match is scored as it stood after deal ${deal - 1}. This cannot be undone.`, `第 ${deal} 局作废，按第 ${deal - 1} 局打完时的成绩结算，不能撤销。`)
    : say("No deal is finished, so the table closes with no result. This cannot be undone.", "还没有打完一局，解散后不计成绩，不能撤销。");
}

/** @param {Table} table */
function otherPlayers({ seats, seat: own }) {
  return seats.flatMap((seat, number) => (number === own || isServersBot(seat) ? [] : [number]));
}

/** @param {Table} table */
function isAlone(table) {
  return otherPlayers(table).every((number) => table.seats[number]?.bot);
}

/** @param {Feed} feed */
function askForPause(feed) {
  const note = say("Play goes on by itself afterwards, or sooner if all agree.", "到时自动继续；大家同意也可以提前继续。");
  choose(feed, say("Pause", "暂停"), say("For how long", "暂停多久"), note, PAUSES.map(withLength), DAY, (seconds) => ({ type: "pause", seconds }));
}

/** @param {Feed} feed */
function askForClock(feed) {
  const turns = TURNS.filter((seconds) => seconds !== feed.table.clock.turn_seconds);
  const note = say("A deadline that is already running is never brought forward.", "正在计时的那一步不会因此变短。");
  choose(feed, say("Change the clock", "改时限"), say("Time for a move", "每步限时"), note, turns.map(withLength), null,
    (seconds) => ({ type: "clock", clock: { turn_seconds: seconds } }));
}

/** @param {Feed} feed */
function askWhomToRemove(feed) {
  const note = say("They cannot come back. Unless they have missed two deadlines in a row, at least two of you must agree.",
    "对方不能再回来。除非对方连续两次超时，否则至少要两个人同意。");
  choose(feed, say("Remove a player", "请人离桌"), say("Whom", "请谁离桌"), note,
    otherPlayers(feed.table).map((seat) => [seat, namesAt(feed.table, [seat])]), null, (seat) => ({ type: "remove", seat }));
}

/** @param {number} seconds @returns {[number, string]} */
function withLength(seconds) {
  return [seconds, seconds === DAY ? say("1 day", "1 天") : duration(seconds)];
}

/**
 * @param {Feed} feed @param {string} title @param {string} label @param {string} note
 * @param {[number, string][]} choices @param {number | null} chosen @param {(chosen: number) => object} proposalFor
 */
function choose(feed, title, label, note, choices, chosen, proposalFor) {
  const { body } = sheet(title);
  const send = async () => chosen !== null && feed.propose(proposalFor(chosen));
  function draw() {
    update(body,
      chips(label, choices, (value) => value === chosen, (value) => ((chosen = value), draw()), note),
      h("div.buttons", {},
        h("button.button.primary", { disabled: chosen === null, onclick: attempt(send) }, isAlone(feed.table) ? say("Confirm", "确定") : say("Propose", "提议")),
      ),
    );
  }
  draw();
}
