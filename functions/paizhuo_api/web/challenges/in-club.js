// On a club's first tab: its open challenges, the last that closed, and its daily one.

import { call } from "../api/client.js";
import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { Paged } from "../pieces/paged.js";
import { dailyRow } from "./daily.js";
import { challengeRows } from "./rows.js";

/** @import { Daily, Summary } from "./types" */

/** @type {import("../clubs/types").MakePart} */
export function challenges(club, redraw) {
  /** @type {Paged<Summary>} */
  const list = new Paged(`/v1/clubs/${club.id}/challenges`, "challenges");
  /** @type {Daily | null} */
  let daily = null;

  async function look() {
    const before = daily;
    const [changed, fresh] = await Promise.all([list.look(), call("GET", `/v1/clubs/${club.id}/daily`)]);
    // What the admin has saved meanwhile is newer.
    if (daily === before) daily = fresh;
    return changed;
  }

  function draw() {
    const title = say("Challenges", "同牌赛");
    const shown = [...list.rows.filter(({ closed }) => !closed), ...list.rows.filter(({ closed }) => closed).slice(0, 1)];
    return h("section.stack.challenges", { "aria-label": title },
      h("div.inline", {}, h("h3", {}, title), h("a.link", { href: `#/new-challenge/${club.id}` }, say("New challenge", "发起同牌赛"))),
      challengeRows(shown),
      shown.length < list.rows.length && h("a.link", { href: `#/challenges/${club.id}` }, say("Earlier challenges", "以前的同牌赛")),
      dailyRow(club, daily, (saved) => ((daily = saved), redraw())),
    );
  }

  return { look, draw };
}
