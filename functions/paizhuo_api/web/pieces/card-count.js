// A count of the cards played so far (记牌), for a player who comes back to a deal hours later.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { inline, rankName, SUIT_NAMES, suitMark } from "./cards.js";

/**
 * @param {string[]} played @param {string} ranks highest first @param {import("../app/dom.js").Child} [note]
 * @param {(code: string) => boolean} [isMarked] whose cells are tinted, as trumps are in the hand
 * @returns {import("../table/types").Lookup}
 */
export function cardCount(played, ranks, note, isMarked = () => false) {
  /** @param {(code: string) => boolean} counts */
  const cell = (counts, marked = false) => h("td", { class: { marked } }, played.filter(counts).length || "");
  const content = () => [
    h("table.card-count", {},
      h("thead", {}, h("tr", {}, h("td"), [...ranks].map((rank) => h("th", { scope: "col" }, rankName(rank))))),
      h("tbody", {}, Object.keys(SUIT_NAMES).map((suit) => h("tr", {},
        h("th", { scope: "row" }, h("span.token", {}, suitMark(suit))),
        [...ranks].map((rank) => cell((code) => code === suit + rank, isMarked(suit + rank))),
      ))),
      h("tfoot", {}, h("tr", {},
        h("th", { scope: "row" }, say("All", "共")),
        [...ranks].map((rank) => cell((code) => code[0] in SUIT_NAMES && code[1] === rank)),
      )),
    ),
    h("p", {}, inline(played.filter((code) => !(code[0] in SUIT_NAMES)).sort().reverse())),
    note && h("p.note", {}, note),
  ];
  return { label: say("Played", "记牌"), title: say("Cards played so far", "已经出过的牌"), content };
}
