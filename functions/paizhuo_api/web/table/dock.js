// The foot of the table, within a thumb's reach: what is asked, the hand and the buttons.

import { closesIn, countdown } from "../app/clock.js";
import { h } from "../app/dom.js";
import { listed, say } from "../app/words.js";
import { absenceNotice, autoplayPrompt } from "./absence.js";
import { entryTerms } from "./entry.js";
import { planningQuestion, planNotice } from "./plans.js";
import { quickPlayButton } from "./quick-play.js";
import { onwardButton, showResult, verdict } from "./results.js";
import { nudgeButton, nudgeNotice, pausedQuestion } from "./running.js";
import { awaitsExperts, nameOf } from "./seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Player } from "./player.js" */
/** @import { Question, Scene } from "./types" */
/** @typedef {{pushOffer: Child, nextTable: Child, proposal: Child}} Asides */

/** @param {Player} player @param {Scene} scene @param {Question & {hand: Child}} question @param {Asides} asides */
export function dock(player, scene, { prompt, choices, hand, buttons }, { pushOffer, nextTable, proposal }) {
  const { feed: { table }, suggestion, busy, moveKept } = player;
  const { decision } = scene.table;
  const state = { "aria-busy": busy, "data-decision": decision?.id, class: { due: decision } };
  return h("section.dock", { "aria-label": say("Your move", "操作区"), ...state },
    scene.table === table && [player.picks.values.length === 0 && !proposal && pushOffer, proposal, notice(player)],
    h("div.prompt", {}, h("p", { role: "status" }, prompt), turnClock(table), scene.table === table && nudgeButton(player.feed), nextTable),
    choices && h("div.chips", { inert: moveKept }, choices),
    h("div", { inert: moveKept }, hand),
    h("div.buttons", { "data-about": decision?.id }, buttons),
    h("p.unseen", { id: "suggested", role: "status" }, suggestion && say("Suggested move selected", "已选好建议的出法")),
  );
}

/** @param {Table} table */
export function turnClock({ decision, clock, challenge }) {
  return decision?.deadline && (challenge ? closesIn(decision.deadline) : countdown(decision.deadline, clock.turn_seconds / 4));
}

/** The one thing that the player most needs to be told. It stands above the prompt, and never in its place. @param {Player} player */
function notice(player) {
  const { feed, drawing, refusal, moveKept } = player;
  const { table, orders } = feed;
  if (refusal) return h("p.told.refusal", { role: "alert", "data-key": refusal }, refusal);
  if (player.reason && !moveKept) return h("p.told.reason", { role: "status" }, player.reason);
  const kept = moveKept && say("Your move is kept, and will be sent as soon as the server answers.", "这一手已保存，连上服务器就会自动发出。");
  const told = kept || absenceNotice(table) || planNotice(player) || nudgeNotice(table);
  const wake = () => player.send(() => feed.changeOrders({ autoplay: false }));
  if (told) {
    return h("div.told", {},
      h("p", { role: "status" }, told),
      table.asleep && orders && !kept && h("button.button", { onclick: wake }, say("Wake it", "唤醒")),
    );
  }
  if (table.challenge && table.decision && feed.since === 0) return h("p.told", {}, entryTerms(table));
  // Whoever came by a rematch, or from chat, has seen no invite.
  if (table.easy && table.decision && feed.since === 0) {
    return h("div.told", {}, h("p", {}, say("Easy moves are made for you here.", "本桌简单的牌会替你出。")), quickPlayButton(feed));
  }
  const reminder = table.status === "playing" && orders && drawing.reminder?.(orders, table);
  return reminder && h("div.reminder", {}, reminder);
}

/** What the dock asks now, whether or not a decision is owed. @param {Player} player @returns {Question} */
export function questionFor(player) {
  const { feed: { table }, drawing, scene } = player;
  if (table.status !== "playing") return afterPlay(player);
  if (table.paused_until) return pausedQuestion(player.feed);
  if (!table.decision) return whileWaiting(player);
  const question = drawing.question(scene);
  if (!question) {
    return {
      prompt: say("This page cannot show this choice yet.", "本页面还不支持这一步。"),
      buttons: h("button.button.primary", { onclick: () => player.playHint() }, say("Let the bot choose", "让机器人代选")),
    };
  }
  const hint = table.hints && h("button.button.hint", { "data-key": "hint", onclick: () => player.hint() }, say("Hint", "提示"));
  return { ...question, buttons: [hint, question.buttons] };
}

/** @param {Table} table */
function whoIsAwaited(table) {
  const names = listed(table.waiting_for.map((seat) => nameOf(table, seat)));
  if (awaitsExperts(table)) return names ? say(`${names} is thinking`, `${names} 正在思考`) : say("The experts are thinking", "高手正在思考");
  return names ? say(`Waiting for ${names}`, `等 ${names}`) : say("Waiting for the others", "等其他人决定");
}

/** @param {Player} player @returns {Question} */
function whileWaiting(player) {
  const { feed } = player;
  if (feed.table.autoplay) {
    const takeOver = () => player.send(() => feed.changeOrders({ autoplay: false }));
    return { prompt: autoplayPrompt(feed), buttons: h("button.button", { onclick: takeOver }, say("Take over", "取消托管")) };
  }
  return planningQuestion(player, whoIsAwaited(feed.table));
}

/** @param {Player} player @returns {Question} */
function afterPlay({ feed, drawing }) {
  const { table } = feed;
  const score = h("button.button", { onclick: () => showResult(feed, drawing) }, say("Scores", "看结算"));
  return { prompt: verdict(table), buttons: (table.result || table.challenge) && [table.result && score, onwardButton(table)] };
}
