// Opens a game's "how to play", which is fetched only when it is asked for.

import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { attempt, sheet } from "../app/overlays.js";
import { say } from "../app/words.js";

/** @import { Options } from "../api/types" */

/** @type {Map<string, () => Promise<import("../table/types").Guide>>} */
const GUIDES = new Map(Object.entries({
  shengji: () => import("../shengji/guide.js"),
  wushik: () => import("../wushik/guide.js"),
  lanzhou: () => import("../lanzhou/guide.js"),
}));
const LABEL = say("How to play", "怎么玩");

/** A table's options leave out what it does not play. @param {string} game @param {Options} [options] */
export async function showHowToPlay(game, options) {
  const guide = await GUIDES.get(game)?.();
  const lessons = guide?.lessons(options) ?? h("p", {}, say("This page does not know this game yet.", "本页面还不认识这种玩法。"));
  sheet(say(`How to play ${gameName(game)}`, `${gameName(game)}怎么玩`), h("div.guide", { "data-game": game }, lessons));
}

/** @param {string} game @param {Options} [options] @param {string} [look] a class of page.css */
export function howToPlayButton(game, options, look = "link") {
  return h(`button.${look}`, { type: "button", onclick: attempt(() => showHowToPlay(game, options)) }, LABEL);
}
