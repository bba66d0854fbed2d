// What each game's "how to play" is made of.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";

/** @import { Child } from "../app/dom.js" */

/** A string becomes a paragraph. @param {string} title @param {Child[]} parts */
export function lesson(title, ...parts) {
  return h("section", {}, h("h3", {}, title), parts.map((part) => (typeof part === "string" ? h("p", {}, part) : part)));
}

/** Cards or tiles on a piece of felt, each lot with its caption. @param {[Child, string][]} lots */
export function picture(...lots) {
  return h("div.illustration", {}, lots.map(figure));
}

/** As `picture`, with each lot beaten by the next. @param {[Child, string][]} lots */
export function ladder(...lots) {
  const below = () => h("span.below", { role: "img", "aria-label": say("is beaten by", "小于") }, "<");
  return h("div.illustration", {}, lots.map((lot, at) => h("div.rung", {}, at > 0 && below(), figure(lot))));
}

/** @param {[Child, string]} lot */
function figure([pieces, caption]) {
  return h("figure", {}, pieces, h("figcaption", {}, caption));
}
