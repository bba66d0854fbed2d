// The first visit: a name is all that a player needs.

import { startAt } from "../api/accounts.js";
import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { accountButtons, languageSwitch, waysIn } from "./sign-in.js";

/** @param {import("../app/main.js").Visit} visit */
export function show({ root }) {
  root.append(h("div.column.welcome", {},
    languageSwitch(),
    h("img", { src: new URL("../icons/icon.svg", import.meta.url), alt: "", width: 112, height: 112 }),
    h("h1", {}, h("span", { lang: "zh-Hans" }, "牌桌"), h("small", {}, "Paizhuo")),
    h("p", {}, say("Shengji, Wushik and Lanzhou mahjong with friends, whenever each of you has a moment.",
      "升级、五十K、兰州麻将。不用同时在线，有空就出一手。")),
    accountButtons(location.hash),
    waysIn(say("Start", "开始"), () => startAt(location.hash), location.hash),
  ));
}
