// What the card games' tables share: the open trick, and a look back at the last.

import { h } from "../app/dom.js";
import { counted, say } from "../app/words.js";
import { inline } from "./cards.js";

/** @import { Scene } from "../table/types" */

export const PLAY_ON_MY_TURN = say("Play these on my turn", "轮到我就出这些");

/** The points in a trick. Tapping it switches between the open trick and the last. @param {Scene<any, any>} scene @param {number} points @param {boolean} isLast */
export function trickCentre({ table, lookingBack, lookBack }, points, isLast) {
  const caption = isLast ? say("Previous", "上一轮") : say("Trick", "本轮");
  const way = lookingBack ? say("Back ›", "看本轮 ›") : !isLast && table.state.last_trick && say("‹ Last", "‹ 上一轮");
  return h("button.pot", { "data-key": "pot", disabled: !table.state.last_trick, "aria-pressed": lookingBack, onclick: () => lookBack(!lookingBack) },
    h("small", {}, caption),
    h("b", {}, points, h("small", {}, say(" pts", " 分"))),
    way && h("small.way", {}, way),
  );
}

/**
 * What lies before a seat. The best play is ringed in gold, and a trick that is over is dimmed.
 * @param {{best: boolean, past: boolean}} marks @param {import("../app/dom.js").Child[]} children
 */
export function played(marks, ...children) {
  return h("div.played", { class: marks }, children, marks.best && h("span.unseen", {}, say("highest", "最大")));
}

/** @param {number} cards @param {number} points */
export function cardsAndPoints(cards, points) {
  return [h("span", {}, say(counted(cards, "card"), `${cards} 张`)), pointsTaken(points)];
}

/** @param {number} points */
export function pointsTaken(points) {
  return points > 0 && [" ", h("span.taken", {}, say(`${points} pts`, `${points} 分`))];
}

/** @param {number} points */
export function tookTheTrick(points) {
  return points ? say(` took ${points} points`, ` 拿下这一轮，得 ${points} 分`) : say(" took the trick", " 拿下这一轮");
}

/** @param {import("../api/types").Action} action */
export function showPlan({ cards }) {
  return cards ? inline(cards) : say("pass", "不出");
}
