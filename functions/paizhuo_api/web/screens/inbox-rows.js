// One row of the inbox: how a table stands, in a sentence, and what can be done about it from here.

import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { join } from "../api/seating.js";
import { closesIn, countdown } from "../app/clock.js";
import { h } from "../app/dom.js";
import { emblem, gameName } from "../app/games.js";
import { attempt, closeSheets, confirmFirst } from "../app/overlays.js";
import { counted, dateOf, isolated, isServersBot, listed, momentOf, personName, say, seatName, signed } from "../app/words.js";
import { questionOf, requestStanding } from "../running/words.js";

/** @import { Inbox, InboxEntry } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

const URGENT_SECONDS = 3600;

/** Which part of the inbox a live table goes in. @param {InboxEntry} table */
export function placeOf({ unavailable, asleep, autoplay, missed, your_turn: yourTurn, your_vote: yourVote, paused_until: pausedUntil }) {
  if (yourVote) return "vote";
  if (pausedUntil) return "paused";
  if (unavailable || asleep || autoplay) return "attention";
  if (yourTurn) return "due";
  return missed ? "attention" : "waiting";
}

/** @param {InboxEntry} table */
export function needsThePlayer(table) {
  return !["waiting", "paused"].includes(placeOf(table));
}

/** @param {InboxEntry} table @param {() => Promise<unknown>} refresh */
export function tableRow(table, refresh) {
  if (table.unavailable) return unavailableRow(table, refresh);
  if (table.challenge) return entryRow(table);
  const live = table.status === "waiting" || table.status === "playing";
  const absence = live && absenceAt(table);

  async function takeBack() {
    await call("PATCH", `/v1/tables/${table.id}/orders`, { autoplay: false });
    open(table);
  }

  return row(table.id, live && needsThePlayer(table),
    h("a.entry", { href: `#/table/${table.id}` }, summary(table.game, cornerOf(table), companyAt(table), [live ? progressOf(table) : endOf(table), unreadAt(table)])),
    absence && h("div.inline.footnote", {},
      h("p", {}, absence),
      table.autoplay && !table.asleep && h("button.button", { onclick: attempt(takeBack) }, say("Take back", "收回")),
    ),
    proposalAt(table, refresh),
  );
}

/** A table at which the player asked for a seat, or from which they were removed. @param {Inbox["outside"][number]} table */
export function outsideRow({ id, game, code, proposal, removed_at: removedAt }) {
  if (proposal) return row(id, false, h("a.entry", { href: `#/join/${code}` }, summary(game, null, null, requestStanding(proposal))));
  const when = h("small", {}, dateOf(removedAt ?? ""));
  return row(id, false, h("div.entry", {}, summary(game, when, null, say("You were removed from this table.", "你已被请离这桌。"))));
}

/** To agree to the end, the player opens the table and sees what it would mean. @param {InboxEntry} table @param {() => Promise<unknown>} refresh */
function proposalAt(table, refresh) {
  const { id, proposal } = table;
  if (!proposal) return null;
  const vote = (/** @type {boolean} */ agree) => attempt(() => call("POST", `/v1/tables/${id}/votes`, { proposal: proposal.id, agree }).finally(refresh));
  return h("div.inline.footnote", { "data-about": `${id} ${proposal.id}` },
    h("p", {}, questionOf(proposal, table)),
    table.your_vote && h("div.inline", {},
      h("button.button", { onclick: vote(false) }, say("Refuse", "反对")),
      proposal.type === "end" ? h("a.button.primary", { href: `#/table/${id}` }, say("Look", "去看看")) : h("button.button.primary", { onclick: vote(true) }, say("Agree", "同意")),
    ),
  );
}

/** @param {Inbox["invitations"][number]} invitation @param {() => Promise<unknown>} refresh */
export function invitationRow({ code, game, from }, refresh) {
  // Either way the list is read again, since a refusal means that the table has moved on.
  const accept = () => join(code).then(open).finally(refresh);
  const decline = () => call("DELETE", `/v1/me/invitations/${code}`).finally(refresh);
  const name = isolated(personName(from));
  return row(code, true,
    h("a.entry", { href: `#/join/${code}` }, summary(game, null, null, say(`${name} asks for a rematch`, `${name} 约你再来一桌`))),
    h("div.buttons.answers", {},
      h("button.button", { onclick: attempt(decline) }, say("Decline", "不来了")),
      h("button.button.primary", { onclick: attempt(accept) }, say("Accept", "入座")),
    ),
  );
}

/** An entry that has ended leads to its ranking, since its table's score is not the challenge's. @param {InboxEntry} table */
function entryRow(table) {
  const { id, game, challenge, status, result, deadline, your_turn: yourTurn } = table;
  const live = status === "playing";
  const progress = live ? (yourTurn ? say("Your turn", "轮到你") : say("The experts are thinking", "高手正在思考"))
    : result ? say("Finished · see the ranking", "已打完 · 看排名") : say("Not finished, so ranked last", "没有打完，排在最后");
  const corner = deadline ? h("span.tag", {}, closesIn(deadline)) : cornerOf(table);
  return row(id, live && yourTurn,
    h("a.entry", { href: live ? `#/table/${id}` : `#/challenge/${challenge}` }, summary(game, corner, say("Challenge", "同牌赛"), progress)),
  );
}

/** Only asking for the table tells whether it is damaged. @param {InboxEntry} table @param {() => Promise<unknown>} refresh */
function unavailableRow(table, refresh) {
  async function leave() {
    await call("POST", `/v1/tables/${table.id}/leave`).catch((error) => error.status === 404 || Promise.reject(error));
    await refresh();
    closeSheets();
  }

  async function tryToOpen() {
    try {
      open(await call("GET", `/v1/tables/${table.id}`, undefined, { tries: 1 }));
    } catch (error) {
      if (!(error instanceof Problem && error.code === "table_damaged")) throw error;
      confirmFirst(say("Leave the table", "离桌"), say(
        "This table’s record is damaged, and whoever runs the server may be able to mend it. You can wait, or leave it for good.",
        "这桌的记录损坏了，管理员也许能修好。你可以等一等，也可以离桌，离桌后不能再回来。"), leave);
    }
  }

  const why = say("Cannot be opened just now. Your other tables are not affected.", "暂时打不开，其他牌桌不受影响。");
  return row(table.id, false, h("button.entry", { onclick: attempt(tryToOpen) }, summary(table.game, null, null, why)));
}

/** @param {string} key @param {boolean} due @param {Child[]} parts */
function row(key, due, ...parts) {
  return h("li.listed", { "data-key": key, "data-about": key, class: { due } }, parts);
}

/** @param {string} game @param {Child} corner @param {Child} company @param {Child} standing */
function summary(game, corner, company, standing) {
  return [emblem(game), h("span.label", {},
    h("span.inline", {}, h("b", {}, gameName(game) || say("A table", "一张牌桌")), corner),
    company && h("small.company", {}, company),
    h("span.progress", {}, standing),
  )];
}

/** @param {{id: string}} table */
function open({ id }) {
  location.hash = `#/table/${id}`;
}

/** @param {InboxEntry} table */
function cornerOf({ deadline, ended_at: endedAt, created_at: createdAt }) {
  if (deadline) return h("span.tag", {}, countdown(deadline, URGENT_SECONDS));
  const moment = endedAt ?? createdAt;
  return moment && h("small", {}, h("time", { datetime: moment }, dateOf(moment)));
}

/** @param {InboxEntry} table */
function companyAt({ seats, seat: own }) {
  const people = seats.flatMap((seat, number) => (seat && !isServersBot(seat) && number !== own ? [isolated(seatName(seat, number))] : []));
  const experts = seats.filter((seat) => seat?.level).length;
  const bots = seats.filter(isServersBot).length - experts;
  if (experts) people.push(say(counted(experts, "expert"), `${experts} 个高手`));
  return listed(bots ? [...people, say(counted(bots, "bot"), `${bots} 个机器人`)] : people);
}

/** @param {InboxEntry} table */
function progressOf({ status, seats, seat, deal, asleep, nudged, paused_until: pausedUntil, your_turn: yourTurn, waiting_for: waitingFor }) {
  const free = seats.filter((each) => !each).length;
  if (status === "waiting") return say(`Waiting for ${counted(free, "more player")}`, `还差 ${free} 人`);
  // Nobody is named while a secret answer is awaited.
  const names = listed(waitingFor.filter((each) => each !== seat).map((each) => isolated(seatName(seats[each], each))));
  const turn = pausedUntil ? say(`paused until ${momentOf(pausedUntil)}`, `暂停到 ${momentOf(pausedUntil)}`)
    : asleep ? say("asleep", "已休眠")
    : nudged ? say("your turn, and you have been nudged", "轮到你，有人催了")
    : yourTurn ? say("your turn", "轮到你")
    : say(`waiting for ${names || "others"}`, names ? `等 ${names}` : "等别人");
  return say(`Deal ${deal} · ${turn}`, `第 ${deal} 局 · ${turn}`);
}

/** @param {InboxEntry} table */
function unreadAt({ unread_talk: count }) {
  return count > 0 && h("span.unread", {}, say(counted(count, "new message"), `${count} 条新消息`));
}

/** @param {InboxEntry} table */
function absenceAt({ asleep, autoplay, missed }) {
  if (asleep) {
    return say("Nobody was playing, so the clocks stopped. Open it to carry on; it closes after 30 days asleep.",
      "没人出牌，计时已暂停。点开就能接着打，休眠满 30 天会散桌。");
  }
  if (autoplay && missed) return say(`You missed ${counted(missed, "deadline")}, so the bot is playing for you.`, `你超时 ${missed} 次，机器人正在替你打。`);
  if (autoplay) return say("The bot is playing for you.", "托管中，机器人正在替你打。");
  return missed > 0 && say("You missed a deadline, and the bot made that move.", "你超时了一次，机器人替你出了一手。");
}

/** @param {InboxEntry} table */
function endOf({ deal, seat, result, ended_early: endedEarly }) {
  if (!result && endedEarly) return say("Ended by agreement, with no result", "已商定解散，不计成绩");
  if (!result || seat === null) {
    return deal === 0
      ? say("Closed: its seats never filled", "人没凑齐，已散桌")
      : say(`Closed in deal ${deal}: nobody played for 30 days`, `第 ${deal} 局时 30 天没人出牌，已散桌`);
  }
  const won = result.winners.includes(seat);
  const outcome = won ? say("You won", "你赢了") : result.winners.length ? say("You lost", "你输了") : say("Nobody won", "不分胜负");
  const points = result.scores[seat];
  const atOdds = won ? points < 0 : points > 0 && result.winners.length > 0;
  const score = atOdds
    ? say(`, yet scored ${signed(points)}. Open it to see why.`, `，但得分是 ${signed(points)}，点开看明细。`)
    : say(` · score ${signed(points)}`, ` · 得分 ${signed(points)}`);
  return [h("b", { class: { victory: won } }, outcome), score];
}
