// The foot of the table, within a thumb's reach: what is asked, the hand and the buttons.

import { countdown } from "../app/clock.js";
import { h } from "../app/dom.js";
import { listed, say } from "../app/words.js";
import { absenceNotice, autoplayPrompt } from "./absence.js";
import { rematchButton, showResult, verdict } from "./results.js";
import { awaitsExperts, nameOf } from "./seats.js";

/** @import { Orders, Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Player } from "./player.js" */
/** @import { Drawing, Question, Scene } from "./types" */

/** @param {Player} player @param {Scene} scene @param {Question & {hand: Child}} question @param {Child} pushOffer */
export function dock(player, scene, { prompt, choices, hand, buttons }, pushOffer) {
  const { feed: { table }, suggestion, busy, moveKept } = player;
  const { decision } = scene.table;
  const state = { "aria-busy": busy, "data-decision": decision?.id, class: { due: decision } };
  return h("section.dock", { "aria-label": say("Your move", "操作区"), ...state },
    scene.table === table && notice(player),
    h("div.prompt", {}, h("p", { role: "status" }, prompt), turnClock(table)),
    choices && h("div.chips", { inert: moveKept }, choices),
    h("div", { inert: moveKept }, hand),
    h("div.buttons", { "data-about": decision?.id }, buttons || pushOffer),
    h("p.unseen", { id: "suggested", role: "status" }, suggestion && say("Suggested move selected", "已选好建议的出法")),
  );
}

/** @param {Table} table */
export function turnClock({ decision, clock }) {
  return decision?.deadline && countdown(decision.deadline, clock.turn_seconds / 4);
}

/** The one thing that the player most needs to be told. It stands above the prompt, and never in its place. @param {Player} player */
function notice(player) {
  const { feed, drawing, refusal, moveKept } = player;
  const { table, orders, unplayedPlan } = feed;
  if (refusal) return h("p.told.refusal", { role: "alert", "data-key": refusal }, refusal);
  const misfit = unplayedPlan && [say("Your plan did not fit, and was not played: ", "预选的牌出不了，没有出："), planInWords(unplayedPlan, drawing)];
  const kept = moveKept && say("Your move is kept, and will be sent as soon as the server answers.", "这一手已保存，连上服务器就会自动发出。");
  const told = kept || absenceNotice(table) || misfit;
  const wake = () => player.send(() => feed.changeOrders({ autoplay: false }));
  if (told) {
    return h("div.told", {},
      h("p", { role: "status" }, told),
      table.asleep && orders && !kept && h("button.button", { onclick: wake }, say("Wake it", "唤醒")),
    );
  }
  const reminder = table.status === "playing" && orders && drawing.reminder?.(orders, table);
  return reminder && h("div.reminder", {}, reminder);
}

/** @param {NonNullable<Orders["plan"]>} plan @param {Drawing} drawing */
function planInWords({ actions }, { showPlan }) {
  return showPlan ? actions.map((action, at) => [at > 0 && say(", or ", "，或 "), showPlan(action)]) : say("your next move", "下一手");
}

/** What the dock asks now, whether or not a decision is owed. @param {Player} player @returns {Question} */
export function questionFor(player) {
  const { feed: { table }, drawing, scene } = player;
  if (table.status !== "playing") return afterPlay(player);
  if (!table.decision) return whileWaiting(player);
  const question = drawing.question(scene);
  if (!question) {
    return {
      prompt: say("This page cannot show this choice yet.", "本页面还不支持这一步。"),
      buttons: h("button.button.primary", { onclick: () => player.playHint() }, say("Let the bot choose", "让机器人代选")),
    };
  }
  const hint = h("button.button.hint", { "data-key": "hint", onclick: () => player.hint() }, say("Hint", "提示"));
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
  const { feed, drawing, scene } = player;
  const waiting = whoIsAwaited(feed.table);
  if (feed.table.autoplay) {
    const takeOver = () => player.send(() => feed.changeOrders({ autoplay: false }));
    return { prompt: autoplayPrompt(feed), buttons: h("button.button", { onclick: takeOver }, say("Take over", "取消托管")) };
  }
  if (feed.orders?.plan) {
    return {
      prompt: [waiting, say(". Planned: ", "，已预选 "), planInWords(feed.orders.plan, drawing)],
      buttons: h("button.button", { onclick: () => player.withdrawPlan() }, say("Cancel the plan", "取消预选")),
    };
  }
  const planned = feed.table.seat !== null && drawing.planned?.(scene);
  return {
    prompt: waiting,
    buttons: planned && h("button.button", { onclick: () => scene.plan(planned) }, say("Play these on my turn", "轮到我就出这些")),
  };
}

/** @param {Player} player @returns {Question} */
function afterPlay({ feed, drawing }) {
  const { table } = feed;
  const score = h("button.button", { onclick: () => showResult(feed, drawing) }, say("Scores", "看结算"));
  return { prompt: verdict(table), buttons: table.result && [score, rematchButton(table)] };
}
