// What a Shengji player may look up during a deal: the kitties that they know, and the cards played.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { cardCount } from "../pieces/card-count.js";
import { fan, inline } from "../pieces/cards.js";
import { who, whom } from "../table/seats.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Scene } from "./types" */

/** @type {Record<string, string>} */
const COLOURS = { red: "HD", black: "SC" };

/** @param {Scene} scene */
export function lookups({ table }) {
  const { phase } = table.state;
  const known = kitties(table);
  return [
    ...(known.length ? [{ label: say("Kitty", "底牌"), title: say("The kitty", "底牌"), content: () => kitties(table) }] : []),
    ...(["declare", "bury", "theft"].includes(phase) ? [] : [count(table)]),
  ];
}

/** Newest first. While it is being buried, the kitty is in the hand. @param {Scene["table"]} table */
function kitties(table) {
  const { phase, kitty = [], thefts = [], turned } = table.state;
  const exhibit = (/** @type {Child} */ caption, /** @type {string[]} */ cards) => h("div.exhibit", {}, caption && h("p", {}, caption), fan(cards));
  const stolen = thefts.flatMap(({ seat, cards, buried_by: burier, kitty: taken }) => taken
    ? [exhibit([who(table, burier), say(" buried these, and ", " 扣的，被 "), whom(table, seat), say(" took them with ", " 用 "), inline(cards), say("", " 炒走")], taken)]
    : []);
  return [
    ...(kitty.length && phase !== "bury" ? [exhibit((stolen.length > 0 || Boolean(turned)) && say("Buried now", "现在的底牌"), kitty)] : []),
    ...stolen.reverse(),
    ...(turned ? [exhibit(say("Turned up when nobody declared", "没人亮主时翻开的"), turned)] : []),
  ];
}

/** @param {Scene["table"]} table */
function count({ state: { tricks, trick, step, level, trump }, options }) {
  const cards = [...tricks, ...(trick ? [trick] : [])].flatMap(({ plays }) => plays.flatMap((play) => play.cards));
  const twos = options.permanent_twos || options.decks === 4;
  const isTrump = (/** @type {string} */ [suit, rank]) => rank === level || (twos && rank === "2") || suit === trump || COLOURS[trump ?? ""]?.includes(suit);
  const note = say(`Trumps are tinted. The attackers' points count in steps of ${step}.`, `带底色的是主牌。闲家得分每 ${step} 分一档。`);
  return cardCount(cards, "AKQJT98765432", note, isTrump);
}
