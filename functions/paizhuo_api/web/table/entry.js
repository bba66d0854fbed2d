// What is different at a table that is an entry in a challenge (同牌赛).

import { h } from "../app/dom.js";
import { momentOf, say } from "../app/words.js";

/** @import { Table } from "../api/types" */

/** An entry's only deadline is the close. @param {Table} table */
export function entryTerms({ decision }) {
  const close = decision?.deadline && momentOf(decision.deadline);
  return say(`A challenge: one try, and no clock for a move. Finish by ${close || "its close"}.`,
    `同牌赛只有一次机会，每步不限时，${close ? `${close} ` : "截止"}前打完即可。`);
}

/** @param {Pick<Table, "result">} table */
export function entryVerdict({ result }) {
  return result ? say("You have finished the challenge.", "这场同牌赛你打完了。") : say("You did not finish, so you rank last.", "你没有打完，排在最后。");
}

/** @param {Table} table */
export function rankingButton({ challenge }) {
  return h("a.button.primary", { href: `#/challenge/${challenge}` }, say("See the ranking", "看排名"));
}
