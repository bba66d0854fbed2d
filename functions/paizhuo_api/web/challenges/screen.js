// One challenge, for its host, its entrants and its club: #/challenge/ID.

import { poll } from "../api/polling.js";
import { copyable, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { houseRules } from "../app/options.js";
import { attempt, sheet } from "../app/overlays.js";
import { say } from "../app/words.js";
import { howToPlayButton } from "../pieces/guide.js";
import { Paged } from "../pieces/paged.js";
import { offerNotices } from "../table/push-offer.js";
import { enter, terms } from "./entering.js";
import { ranking, standing } from "./ranking.js";
import { ABOUT, entrantName, scoreMeaning, timetable, titleOf } from "./words.js";

/** @import { Challenge, RankedEntry } from "./types" */

const MOST_NAMED = 12;

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument: id, signal, fail }) {
  /** @type {Paged<RankedEntry, Challenge>} */
  const list = new Paged(`/v1/challenges/${id}`, "entries");
  const look = () => list.look().then((changed) => (draw(), changed));

  async function play() {
    const table = await enter(list.first).catch((error) => look().then(() => Promise.reject(error)));
    if (!signal.aborted) location.hash = `#/table/${table.id}`;
  }

  async function showRules() {
    sheet(say("Rules", "规则"), await houseRules(list.first, { withTheRest: true }));
  }

  /** @param {Challenge} challenge */
  function results(challenge) {
    return [
      standing(challenge),
      challenge.you && !challenge.closed && offerNotices(say("Be told the final ranking?", "截止时通知你最终排名？"), draw),
      h("section", {},
        h("h2", {}, challenge.closed ? say("Final ranking", "最终排名") : say("Ranking so far", "当前排名")),
        ranking(challenge, list.rows, Boolean(list.next)),
      ),
      list.moreButton(draw),
      h("p.note", {}, say("Tap a name to see how they played it. ", "点名字看各人是怎么打的。"), scoreMeaning(challenge.game),
        challenge.club && say(" At the close, the club’s standings give a point for finishing, and one for each entrant below you.",
          "截止时计入俱乐部积分：打完得 1 分，每胜过一人再得 1 分。")),
    ];
  }

  /** @param {Challenge} challenge */
  function buttons(challenge) {
    const { game, options, closed, full, progress, table } = challenge;
    if (progress === "finished") {
      const label = say("Share my result", "晒成绩");
      return h("button.button.primary", { onclick: () => sheet(label, passingOn(challenge)) }, label);
    }
    const onward = progress === "playing" ? h("a.button.primary", { href: `#/table/${table}` }, say("Carry on", "接着打"))
      : !progress && !closed && !full && h("button.button.primary", { onclick: attempt(play) }, say("Play the deal", "应战"));
    return onward && [howToPlayButton(game, options, "button"), onward];
  }

  function draw() {
    if (signal.aborted) return;
    const challenge = list.first;
    const { club, closed, progress } = challenge;
    const wayBack = club ? { href: `#/club/${club}`, label: say("To the club", "去俱乐部") } : { href: "#/challenges", label: say("My challenges", "我的同牌赛") };
    const foot = buttons(challenge);
    document.title = titleOf(challenge);
    update(root, h("div.column", { class: { padded: !foot } },
      topBar(titleOf(challenge), h("button.link", { onclick: attempt(showRules) }, say("Rules", "规则")), wayBack),
      timetable(challenge),
      closed || progress === "finished" ? results(challenge) : beforeResults(challenge, list.rows),
      foot && h("div.buttons.foot", {}, foot),
    ));
  }

  await look();
  // A closed one changes only if the expert is late.
  if (!list.first.closed || list.first.par === null) poll(look, { fastestMs: 4000, slowestMs: 60_000, signal, onRefused: fail });
}

/** @param {Challenge} challenge @param {RankedEntry[]} entries in the order of entering */
function beforeResults(challenge, entries) {
  const names = entries.slice(0, MOST_NAMED).map(({ name }, at) => [at > 0 && say(", ", "、"), entrantName(name)]);
  const hidden = challenge.progress === "unfinished"
    ? h("p.aside", {}, say("You left your deal, so you rank last. You will see the ranking at the close.", "你已弃权，排在最后。截止后可以看排名。"))
    : h("p.note", {}, say("The ranking shows once you have finished. ", "打完才能看排名。"), scoreMeaning(challenge.game));
  return [
    h("p", {}, ABOUT),
    !challenge.progress && terms(challenge),
    passingOn(challenge),
    names.length > 0 && h("section", {}, h("h2", {}, say("Entered", "已参加")), h("p.entrants", {}, names, challenge.entrants > MOST_NAMED && "…")),
    hidden,
  ];
}

/** The link, while others can still enter by it, and the player's result as a line. @param {Challenge} challenge */
function passingOn(challenge) {
  const { code, share, closed, full, club } = challenge;
  const url = closed || full ? "" : `${location.origin}/#/join-challenge/${code}`;
  const send = () => navigator.share({ text: share ?? titleOf(challenge), url: url || undefined }).catch(() => {});
  return (share || url) && h("div.panel.stack", {},
    share && [
      h("p", {}, say("Paste your result in a chat. It gives away no card.", "把成绩发到群里，不会透露牌。")),
      copyable(say("Your result", "你的成绩"), `${share}\n${url}`.trim(), 5),
    ],
    url && [
      h("p", {}, club ? say("Members see it in the club, or come by this link.", "成员在俱乐部里就能看到，也可以用这个链接。") : say("Send friends this link.", "把链接发给牌友。")),
      copyable(say("The challenge’s link", "同牌赛链接"), url),
    ],
    "share" in navigator && h("button.button", { onclick: send }, say("Share", "分享")),
  );
}
