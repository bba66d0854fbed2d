// What is said of a challenge (同牌赛) on more than one screen.

import { closesIn } from "../app/clock.js";
import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { counted, momentOf, personName, say } from "../app/words.js";

/** @import { ChallengeInvite } from "./types" */

export const ABOUT = say(
  "Everyone plays the same deal once, in the same seat against the same experts, whenever they like. The best score wins.",
  "每人用同一副牌、同一个座位，和同样的高手机器人打一局。随时可打，得分高的赢。",
);

const SCORES = new Map(Object.entries({
  shengji: say("A score is the attackers’ points. On the dealer’s side it is negative: the fewer you give away, the better.",
    "得分就是闲家抓到的分。坐在庄家一方记负数，丢分越少名次越高。"),
  wushik: say("A score is your team’s points less the other team’s. Bonuses do not count.", "得分是本方总分减去对方总分，彩头不算。"),
  lanzhou: say("A score is what you won in the deal, less what you paid.", "得分是这一局的净输赢。"),
}));

/** @param {string} game */
export function scoreMeaning(game) {
  return SCORES.get(game);
}

/** @param {ChallengeInvite} challenge */
export function titleOf({ game, daily }) {
  return daily ? say(`Daily ${gameName(game)}`, `${gameName(game)}每日同牌赛`) : say(`${gameName(game)} challenge`, `${gameName(game)}同牌赛`);
}

/** @param {ChallengeInvite} challenge */
export function entrantsOf({ entrants }) {
  return entrants ? say(counted(entrants, "entrant"), `${entrants} 人参加`) : say("No entrants", "无人参加");
}

/** When it closes or closed, and how many are in it. @param {ChallengeInvite} challenge */
export function timetable(challenge) {
  const moment = momentOf(challenge.closes_at);
  return h("p.inline.timetable", {},
    h("span.note", {}, challenge.closed ? say(`Closed ${moment}`, `${moment} 已截止`) : say(`Until ${moment}`, `${moment} 截止`), " · ", entrantsOf(challenge)),
    !challenge.closed && h("span.tag", {}, closesIn(challenge.closes_at)),
  );
}

/** @param {string | null} name */
export function entrantName(name) {
  return h("bdi", {}, name === null ? say("Former player", "已注销") : personName(name));
}
