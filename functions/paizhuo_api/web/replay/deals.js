// The scores of a table's finished deals.

import { call } from "../api/client.js";
import { h, update } from "../app/dom.js";
import { attempt, closeSheets, explain, sheet } from "../app/overlays.js";
import { dateOf, say } from "../app/words.js";
import { list } from "../table/history.js";
import { verdict } from "../table/results.js";
import { whoAll } from "../table/seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Drawing } from "../table/types" */
/** @import { FinishedDeal, Replay } from "./types" */

/** @param {Table} table @param {Drawing} drawing */
export async function showDeals(table, drawing) {
  const path = `/v1/tables/${table.id}/deals`;
  /** @type {{deals: FinishedDeal[], more: boolean}} */
  let { deals, more } = await call("GET", path);
  const { body } = sheet(say("Scores and replays", "各局比分和复盘"));

  async function showMore() {
    const page = await call("GET", `${path}?after=${deals.length}`);
    [deals, more] = [[...deals, ...page.deals], page.more];
    draw();
  }

  /** @param {FinishedDeal} deal */
  function row(deal) {
    const { number, winners } = deal;
    const replay = () => h("a.button", { href: `#/replay/${table.id}/${number}`, onclick: closeSheets }, say("Replay", "复盘"));
    const score = () => showScore(table, drawing, deal, () => call("GET", `${path}/${number}`), h("div.buttons.foot", {}, replay()));
    return h("li.inline", { "data-about": number },
      h("p.label", {},
        h("span", {}, h("b", {}, say(`Deal ${number}`, `第 ${number} 局`)), " ", h("small", {}, dateOf(deal.ended_at))),
        h("small", {}, winners.length ? [whoAll(table, winners), say(" won", " 赢")] : say("Nobody won", "没有赢家")),
      ),
      h("button.button", { onclick: score }, say("Score", "比分")),
      replay(),
    );
  }

  function draw() {
    update(body, h("ol.stack.deals", {}, deals.map(row)), more && h("button.link", { onclick: attempt(showMore) }, say("Later deals", "后面的局")));
  }
  draw();
}

/**
 * @param {Table} now the table as it is now @param {Drawing} drawing @param {FinishedDeal} deal
 * @param {() => Promise<Replay>} getReplay for a game whose score lists some of the deal's events @param {Child} [foot]
 */
export function showScore(now, drawing, { number, result, working, match_result: final }, getReplay, foot) {
  const table = { ...now, deal: number, result: final };

  /** @param {string} title @param {string[]} types */
  function listing(title, types) {
    const section = h("section");
    getReplay().then(({ frames }) => {
      const events = frames.flatMap((frame) => frame.events).filter(({ type }) => types.includes(type));
      const lines = events.flatMap((event) => drawing.describe(event, table) ?? []);
      if (lines.length) section.append(h("h3", {}, title), list(lines));
    }, (error) => section.append(h("p.note", {}, explain(error))));
    return section;
  }

  sheet(say(`Score of deal ${number}`, `第 ${number} 局结算`),
    final && !now.challenge && h("section.final", {}, h("p.verdict", {}, verdict(table)), drawing.ending?.(result, working, table)),
    drawing.scoring(result, working, table, listing),
    foot,
  );
}
