// Shengji's decisions. All that is offered comes from the decision; the server judges the rest.

import { h } from "../app/dom.js";
import { counted, say } from "../app/words.js";
import { inline, SUIT_NAMES } from "../pieces/cards.js";
import { PLAY_ON_MY_TURN } from "../pieces/tricks.js";
import { actionButton, sameAction } from "../table/parts.js";
import { callFriends, callKey, gift, spill } from "./friends.js";
import { shapesInWords, suitName } from "./words.js";

/** @import { Action } from "../api/types" */
/** @import { Planning, Question } from "../table/types" */
/** @import { Bury, Decision, Declare, Play, Scene } from "./types" */

const FOR_TRUMP = {
  question: say("Declare trump? All answer in secret", "要亮主吗？各自暗亮，大者为主"),
  nothing: say("You have nothing to declare", "没有可以亮的牌"),
  yes: say("Declare", "亮主"),
  no: say("Pass", "不亮"),
};
const FOR_THE_KITTY = {
  question: say("Change trump and take the kitty?", "要炒地皮吗？改主并重新扣底"),
  nothing: say("You cannot take the kitty, but all must answer", "没有能炒地皮的牌，但每家都要答"),
  yes: say("Take the kitty", "炒"),
  no: say("Pass", "不炒"),
};

/** @param {Scene} scene @returns {Question | null} */
export function question(scene) {
  const { decision } = scene.table;
  switch (decision?.kind) {
    case "declare": return declare(scene, decision);
    case "bury": return bury(scene, decision);
    case "play": return play(scene, decision);
    case "call": return callFriends(scene, decision);
    case "spill": return spill(scene, decision);
    case "gift": return gift(scene, decision);
    default: return null;
  }
}

/** @param {Action} action */
export function picksFor(action) {
  return action.cards ?? action.friends?.map(callKey) ?? (action.type === "spill" ? [String(action.to)] : []);
}

/** @param {Decision} decision */
export function picksAtFirst(decision) {
  return decision.kind === "play" ? decision.required : [];
}

/** Whoever is winning the trick plans leads, which are never spent on a follow. @param {Scene} scene @returns {Planning | null} */
export function planning({ table, picks }) {
  const { state, seat } = table;
  if (state.open_to_theft) {
    return { advice: say("You will be asked whether to take the kitty.", "扣完底会问你炒不炒地皮。"), offers: [{ label: say("Pass when asked", "到时不炒"), actions: [{ type: "pass" }] }] };
  }
  if (state.phase !== "play") return null;
  const { plays = [], winner } = state.trick ?? {};
  const offer = (/** @type {string} */ label, lasts = false) => (picks.values.length ? [{ label, actions: [{ type: "play", cards: picks.values }], lasts }] : []);
  if (winner === seat) {
    return {
      advice: say("You may win this: select your next lead now.", "这一轮你暂时最大，可以先选好下一手。"),
      offers: offer(say("Lead these if I win the trick", "赢了这轮就出这些"), true),
      another: { label: say("Add another lead", "再加一手"), advice: say("Select the lead after those.", "选出再下一手。") },
    };
  }
  const count = plays.some((play) => play.seat === seat) ? 0 : plays[0]?.cards.length;
  const advice = count
    ? say(`Plan ahead: select ${counted(count, "card")} to follow with.`, `可以预设：先选好要跟的 ${count} 张。`)
    : say("Plan ahead: select cards for the next trick.", "可以先选好牌，下一轮能跟就跟。");
  return { advice, offers: count && count !== picks.values.length ? [] : offer(PLAY_ON_MY_TURN) };
}

/** @param {Action} action */
export function showPlan({ cards }) {
  return cards ? inline(cards) : say("pass", "过");
}

/** @param {Scene} scene @param {Declare} decision */
function declare(scene, { declarations }) {
  const words = scene.table.state.phase === "theft" ? FOR_THE_KITTY : FOR_TRUMP;
  const action = { type: "declare", cards: scene.picks.values };
  const pass = actionButton(scene, words.no, { type: "pass" }, { primary: declarations.length === 0 });
  if (declarations.length === 0) return { prompt: words.nothing, buttons: pass };
  const choices = declarations.map(({ cards, trump }) =>
    h("button.chip", { "aria-pressed": sameAction(action, { ...action, cards }), onclick: () => scene.picks.choose(cards) },
      inline(cards), !(trump in SUIT_NAMES) && ` ${suitName(trump)}`),
  );
  return {
    prompt: words.question,
    choices,
    buttons: [pass, actionButton(scene, words.yes, action, { primary: true, enabled: action.cards.length > 0 })],
  };
}

/** @param {Scene} scene @param {Bury} decision */
function bury(scene, { count }) {
  const cards = scene.picks.values;
  const label = `${say("Bury", "扣底")} ${cards.length}/${count}`;
  return {
    prompt: scene.table.state.thefts
      ? say(`The kitty is yours: bury ${count} cards`, `炒到了，重新选 ${count} 张扣底`)
      : say(`Choose ${count} cards for the kitty`, `选 ${count} 张扣作底牌`),
    buttons: actionButton(scene, label, { type: "bury", cards }, { primary: true, enabled: cards.length === count }),
  };
}

/** @param {Scene} scene @param {Play} decision */
function play(scene, decision) {
  const [cards, { count }] = [scene.picks.values, decision];
  const label = say("Play", "出牌") + (count && count > 1 ? ` ${cards.length}/${count}` : "");
  return {
    prompt: duty(decision),
    buttons: actionButton(scene, label, { type: "play", cards }, { primary: true, enabled: count ? cards.length === count : cards.length > 0 }),
  };
}

/** @param {Play} decision */
function duty({ suit, count, shapes, leads }) {
  if (leads) return say("Your lead, with no throws", "请出牌，本桌不许甩牌");
  if (!suit || !count) return say("Your lead", "请出牌");
  const led = say(`Follow ${suitName(suit)}: ${counted(count, "card")}`, `首家出${suitName(suit)}，跟 ${count} 张`);
  const owed = shapes.map(shapesInWords).join(say(", or ", "，或"));
  return owed ? led + say(` with ${owed}`, `，须有${owed}`) : led;
}
