// While others move: what the player could plan now, and the plan that stands.

import { h } from "../app/dom.js";
import { knownGame } from "../app/options.js";
import { lang, say } from "../app/words.js";
import { isWorthOffering, quickPlayButton } from "./quick-play.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Player } from "./player.js" */
/** @import { Drawing, Plan, Planning, Question } from "./types" */

const LONGEST_PLAN = 8;

/** @param {Player} player @param {Child} waiting who is awaited @returns {Question} */
export function planningQuestion(player, waiting) {
  const { feed, drawing, scene, picks } = player;
  const planning = feed.table.state?.hand?.length ? drawing.planning?.(scene) : null;
  const plan = feed.orders?.plan;
  if (plan) return { prompt: [waiting, say(". Planned: ", "，已预设 "), planInWords(plan, drawing)], ...standing(player, plan, planning?.another) };
  const { advice = null, offers = [] } = planning ?? {};
  const isTooLong = offers.some(({ actions }) => actions.length > LONGEST_PLAN);
  const isChoosing = offers.length > 0 && picks.values.length > 0;
  return {
    prompt: waiting,
    choices: adviceLine(isTooLong ? say(`A plan holds up to ${LONGEST_PLAN} moves.`, `最多预设 ${LONGEST_PLAN} 手。`) : advice),
    buttons: [
      !isChoosing && feed.orders && isWorthOffering(feed.table) && quickPlayButton(feed),
      offers.map(({ label, ...offered }) => h("button.button", { disabled: isTooLong, onclick: () => player.plan(offered) }, label)),
    ],
  };
}

/** @param {Player} player @param {Plan} plan @param {Planning["another"]} another */
function standing(player, plan, another) {
  const cancel = h("button.button", { onclick: () => player.withdrawPlan() }, say("Cancel the plan", "取消预设"));
  if (!plan.lasts) return { choices: adviceLine(say("Played on your turn, if the rules allow it then.", "轮到你时能出就出。")), buttons: cancel };
  const plays = plan.actions.filter(({ type }) => type !== "pass");
  if (another && player.extendingPlan) {
    const cards = player.picks.values;
    const add = () => player.plan({ actions: [...plays, { type: "play", cards }], lasts: true });
    return {
      choices: adviceLine(another.advice),
      buttons: [
        h("button.button", { onclick: () => player.extendPlan(false) }, say("Add nothing", "不加了")),
        h("button.button.primary", { disabled: cards.length === 0, onclick: add }, say("Add to the plan", "加入预设")),
      ],
    };
  }
  const hasRoom = plays.length > 0 && plays.length < LONGEST_PLAN;
  const meaning = plays.length ? knownGame(player.feed.table.game)?.lasting_plan[lang] : say("You pass until this trick is taken.", "这一轮结束之前都不出。");
  return {
    choices: adviceLine(meaning),
    buttons: [cancel, another && hasRoom && h("button.button", { onclick: () => player.extendPlan(true) }, another.label)],
  };
}

/** A plan that was not played out, or one that waits through the open decision. @param {Player} player */
export function planNotice({ feed: { unplayedPlan, orders, table }, drawing }) {
  if (table.decision && orders?.plan) return [say("Still planned, for later: ", "预设还在，之后出："), planInWords(orders.plan, drawing)];
  if (!unplayedPlan) return null;
  const what = unplayedPlan.lasts
    ? say("Your plan has stopped, so that you can choose. Not played: ", "预设已停下，由你来定。没有出：")
    : say("Your plan did not fit, and was not played: ", "预设的牌出不了，没有出：");
  return [what, planInWords(unplayedPlan, drawing)];
}

/** @param {Plan} plan @param {Drawing} drawing */
function planInWords({ actions, lasts }, { showPlan }) {
  const between = lasts ? " › " : say(", or ", "，或 ");
  return showPlan ? actions.map((action, at) => [at > 0 && between, showPlan(action)]) : say("your next move", "下一手");
}

/** @param {Child} words */
function adviceLine(words) {
  return words && h("p.advice", {}, words);
}
