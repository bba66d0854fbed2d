// The foot of the table, within a thumb's reach: what is asked, the hand and the buttons.

import { countdown } from "../app/clock.js";
import { h } from "../app/dom.js";
import { listed, say } from "../app/words.js";
import { rematchButton, showResult, verdict } from "./results.js";
import { nameOf } from "./seats.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Player } from "./player.js" */
/** @import { Question } from "./types" */

/** @param {Player} player @param {Question} question @param {Child} pushOffer */
export function dock({ feed: { table }, drawing, scene, refusal, suggestion, busy }, { prompt, choices, buttons }, pushOffer) {
  const deadline = table.decision?.deadline;
  const state = { "aria-busy": busy, "data-decision": table.decision?.id, class: { due: table.decision } };
  return h("section.dock", { "aria-label": say("Your move", "操作区"), ...state },
    h("div.prompt", {},
      refusal ? h("p.refusal", { role: "alert", "data-key": refusal }, refusal) : h("p", { role: "status" }, prompt),
      deadline && countdown(deadline, table.clock.turn_seconds / 4),
    ),
    choices && h("div.chips", {}, choices),
    h("div", {}, table.status === "playing" && table.seat !== null && drawing.hand(scene)),
    h("div.buttons", { "data-about": table.decision?.id }, buttons || pushOffer),
    h("p.unseen", { id: "suggested", role: "status" }, suggestion && say("Suggested move selected", "已选好建议的出法")),
  );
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

/** @param {Player} player @returns {Question} */
function whileWaiting(player) {
  const { feed, drawing, scene } = player;
  const names = listed(feed.table.waiting_for.map((seat) => nameOf(feed.table, seat)));
  const waiting = names ? say(`Waiting for ${names}`, `等 ${names}`) : say("Waiting for the others", "等其他人决定");
  /** @param {string} label @param {Partial<import("../api/types").Orders>} changes */
  const undo = (label, changes) => h("button.button", { onclick: () => player.send(() => feed.changeOrders(changes)) }, label);
  if (feed.orders?.autoplay) {
    return { prompt: say("The bot is playing for you.", "托管中，机器人正在代打。"), buttons: undo(say("Take over", "取消托管"), { autoplay: false }) };
  }
  if (feed.orders?.plan) {
    return { prompt: [waiting, say(". Your move is planned.", "，已预选好下一手")], buttons: undo(say("Cancel the plan", "取消预选"), { plan: null }) };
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
