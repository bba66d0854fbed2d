// Challenges as the rows of a list.

import { closesIn } from "../app/clock.js";
import { h } from "../app/dom.js";
import { emblem } from "../app/games.js";
import { dateOf, isolated, personName, say } from "../app/words.js";
import { entrantsOf, titleOf } from "./words.js";

/** @import { Summary } from "./types" */

/** @param {Summary[]} challenges */
export function challengeRows(challenges) {
  return challenges.length > 0 && h("ul.tables", {}, challenges.map(row));
}

/** @param {Summary} challenge */
function row(challenge) {
  const { id, game, host, closed, full, progress, closes_at: closesAt } = challenge;
  const due = progress === "playing" || (!progress && !closed && !full);
  return h("li.listed", { "data-key": id, "data-about": id, class: { due } }, h("a.entry", { href: `#/challenge/${id}` },
    emblem(game),
    h("span.label", {},
      h("b", {}, titleOf(challenge)),
      h("small.company", {}, host && say(`By ${isolated(personName(host))} · `, `${isolated(personName(host))} 发起 · `), entrantsOf(challenge)),
      h("span.inline.progress", {}, progressOf(challenge), closed ? h("small", {}, dateOf(closesAt)) : h("span.tag", {}, closesIn(closesAt))),
    ),
  ));
}

/** @param {Summary} challenge */
function progressOf({ progress, closed }) {
  if (closed) return say("Final ranking", "看最终排名");
  if (!progress) return say("Not played", "还没打");
  return { playing: say("In play", "还没打完"), finished: say("Finished", "已打完"), unfinished: say("Forfeited", "已弃权") }[progress];
}
