// The challenges that a player has opened or entered, at #/challenges, or all of a club's, at #/challenges/CLUB.

import { poll } from "../api/polling.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { say } from "../app/words.js";
import { Paged } from "../pieces/paged.js";
import { challengeRows } from "./rows.js";
import { ABOUT } from "./words.js";

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument: club, signal, fail }) {
  /** @type {Paged<import("./types").Summary>} */
  const list = new Paged(club ? `/v1/clubs/${club}/challenges` : "/v1/me/challenges", "challenges");

  /** @param {string} title @param {boolean} closed */
  function section(title, closed) {
    const rows = challengeRows(list.rows.filter((each) => each.closed === closed));
    return rows && h("section", { "aria-label": title }, h("h2", {}, title), rows);
  }

  function draw() {
    if (signal.aborted) return;
    update(root, h("div.column", {},
      club
        ? topBar(say("The club’s challenges", "俱乐部的同牌赛"), null, { href: `#/club/${club}`, label: say("Back to the club", "回到俱乐部") })
        : topBar(say("My challenges", "我的同牌赛")),
      section(say("Open", "进行中"), false),
      section(say("Closed", "已截止"), true),
      list.moreButton(draw),
      list.rows.length === 0 && h("p.empty", {}, ABOUT, say(" Open one, and send friends its link.", "发起一场，把链接发给牌友就行。")),
      h("div.buttons.foot", {}, h("a.button.primary", { href: `#/new-challenge${club && `/${club}`}` }, say("New challenge", "发起同牌赛"))),
    ));
  }

  const look = () => list.look().then((changed) => (draw(), changed));
  await look();
  poll(look, { fastestMs: 15_000, slowestMs: 120_000, signal, onRefused: fail });
}
