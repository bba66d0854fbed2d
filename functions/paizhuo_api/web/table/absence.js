// What happens at a seat without its player: missed deadlines, a sleeping table, and handing over to the bot.

import { toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { confirmFirst } from "../app/overlays.js";
import { isServersBot, say } from "../app/words.js";

/** @import { Orders, Table } from "../api/types" */
/** @import { Feed } from "./feed.js" */

/** Who made a move for the player, by `for_you`'s name for them. Any other name is one of a game's own orders. */
const STAND_INS = new Map(Object.entries({
  clock: say("out of time: the bot's move", "超时，机器人代打"),
  autoplay: say("the bot's move", "托管代打"),
  plan: say("as planned", "按预设"),
  easy: say("quick play", "省心代出"),
  forced: say("the only move, made for you", "别无选择，自动出"),
  rules: say("automatic", "自动"),
}));

/** @param {string} by */
export function standIn(by) {
  return STAND_INS.get(by) ?? say("by your standing order", "按你的自动操作");
}

/** What the player must be told before anything else, if they have been away. @param {Table} table */
export function absenceNotice({ status, asleep, autoplay, missed }) {
  if (asleep) return say("Nobody was here, so the table is asleep and no clock runs.", "没人在，牌桌已休眠，暂停计时。");
  if (!missed) return null;
  if (missed > 1 || autoplay || status !== "playing") {
    return say(`Your time ran out${missed > 1 ? ` ${missed} times` : ""}, so the bot moved for you.`, `你超时了${missed > 1 ? ` ${missed} 次` : ""}，由机器人代打。`);
  }
  return say("Your time ran out, so the bot made one move for you.", "你超时了，机器人代打了一步。");
}

/** @param {Feed} feed */
export function autoplayPrompt({ table, orders }) {
  return orders?.autoplay_deal === table.deal && !orders.autoplay
    ? say("The bot is playing this deal for you.", "本局托管中，下一局还给你。")
    : say("The bot is playing for you.", "托管中，机器人正在代打。");
}

/**
 * The menu's ways to hand over. With only normal bots to wait for, the bot would play out the whole match before it
 * could be stopped, so there the player is asked first. With no other person, it is only ever given one deal.
 * @param {Feed} feed @param {Orders} orders @param {(changes: Partial<Orders>) => void} change
 */
export function handingOver(feed, orders, change) {
  const { seats, seat: own, deal, autoplay } = feed.table;
  const isAlone = seats.every((seat, number) => number === own || isServersBot(seat));
  if (isAlone && !autoplay && !seats.some((seat) => seat?.level)) {
    return h("button.button.hand-over", { onclick: () => askToHandOver(feed) }, say("Let the bot finish this deal", "本局交给机器人"));
  }
  return [
    !orders.autoplay && toggle(say("Let the bot play this deal", "本局托管"),
      say("The next deal is yours again. You can take over sooner.", "只代打这一局，下一局还给你；中途也可以收回。"),
      orders.autoplay_deal === deal, (on) => change({ autoplay_deal: on ? deal : null })),
    (!isAlone || orders.autoplay) && toggle(say("Let the bot play on", "一直托管"),
      say("Until you take over. If everyone else hands over too, the match is played out at once.", "直到你收回为止。要是别人也都托管，整桌会立刻打完。"),
      orders.autoplay, (on) => change({ autoplay: on })),
  ];
}

/** @param {Feed} feed */
function askToHandOver(feed) {
  const { deal } = feed.table;
  const warning = say(
    `Everyone else is a bot, so the rest of deal ${deal} is played at once, and cannot be taken back. If there is another deal, it is yours again.`,
    `其他座位都是机器人，第 ${deal} 局会立刻打完，不能收回。如果还有下一局，仍由你自己打。`,
  );
  confirmFirst(say("Finish this deal", "打完本局"), warning, () => feed.changeOrders({ autoplay_deal: deal }));
}
