// What happened since the player last looked, and before that.

import { h } from "../app/dom.js";
import { knownGame } from "../app/options.js";
import { attempt, explain, sheet } from "../app/overlays.js";
import { lang, say } from "../app/words.js";
import { standIn } from "./absence.js";

/** @import { Table, TableEvent } from "../api/types" */
/** @import { Feed } from "./feed.js" */
/** @import { Drawing, Line } from "./types" */

const LINES_IN_RECAP = 2;
const OLDER_EVENTS = 80;

/** @param {TableEvent[]} events @param {Table} table @param {Drawing} drawing */
export function linesOf(events, table, drawing) {
  return events.flatMap((event) => {
    const { seq, for_you: moves = [] } = event;
    const line = describe(event) ?? drawing.describe(event, table);
    // A secret claim or declaration that stands is the next event. A secret pass has no event at all.
    const itself = line && moves.filter(({ secret, action }) => !secret || (action.type !== "pass" && "seat" in event && event.seat === table.seat)).pop();
    const unseen = moves.filter((move) => move !== itself && move.by !== "rules");
    return [
      ...unseen.map((move) => attributed({ text: move.action.type === "pass" ? say("You passed", "你过了") : say("You answered", "你已作答") }, move, table)),
      ...(line ? [itself ? attributed(line, itself, table) : line] : []),
    ].map((each) => ({ ...each, seq }));
  });
}

/**
 * Says who really made a move, and why. Who comes first, as a long line is cut short.
 * @param {Line} line @param {{by: string, case?: string}} move @param {Table} table @returns {Line}
 */
function attributed({ text, notable }, { by, case: easyCase }, { game }) {
  const why = easyCase && knownGame(game)?.easy_cases[easyCase]?.[lang];
  return { text: [h("span.stand-in-tag", {}, standIn(by)), " ", text, why && h("small.why", {}, why)], notable: notable || by === "clock", forYou: by !== "rules" };
}

/**
 * The latest line that is not to be missed. An earlier deal is over, and an earlier trick's winner would be
 * taken for the last one's.
 * @param {TableEvent[]} events @param {Table} table @param {Drawing} drawing
 */
export function headline(events, table, drawing) {
  const lastTrick = events.filter(({ type }) => type === drawing.TRICK_END).pop();
  const current = events.filter((event) => event.deal === table.deal && (event.type !== drawing.TRICK_END || event === lastTrick));
  return linesOf(current, table, drawing).filter((line) => line.notable).pop();
}

/** A strip with the latest news, and the most notable. It opens the whole list. @param {Feed} feed @param {Drawing} drawing */
export function recap(feed, drawing) {
  const news = linesOf(feed.news, feed.table, drawing);
  const latest = (news.length ? news : linesOf(feed.events.slice(-OLDER_EVENTS), feed.table, drawing)).slice(-LINES_IN_RECAP);
  const notable = headline(feed.news, feed.table, drawing);
  const shown = notable && notable.seq < latest[0].seq ? [notable, ...latest.slice(1)] : latest;
  const forYou = news.filter((line) => line.forYou).length;
  return h("button.recap", { "data-key": "recap", onclick: () => sheet(say("What happened", "牌局记录"), history(feed, drawing)) },
    h("span.lines", {}, shown.map((line) => h("span.line", { class: { notable: line.notable } }, line.text))),
    h("span.tag", {}, forYou ? say(`${forYou} made for you`, `替你出了 ${forYou} 手`)
      : news.length ? say(`${news.length} new`, `${news.length} 条新动态`) : say("History", "记录")),
  );
}

/** Newest first. @param {Feed} feed @param {Drawing} drawing */
export function history(feed, drawing) {
  const { events, news, since, table } = feed;
  /** @param {string} title @param {TableEvent[]} some */
  function part(title, some) {
    const lines = linesOf(some, table, drawing).reverse();
    return lines.length > 0 && h("section", {}, h("h3", {}, title), list(lines, { reversed: true }));
  }
  const older = events.filter(({ seq }) => seq <= since).slice(-OLDER_EVENTS);
  const recent = part(say("Since you last looked", "上次看过之后"), news);
  return [
    recent,
    part(recent ? say("Before that", "更早") : say("So far", "牌局记录"), older),
    table.deal > 0 && reviewButton(feed, drawing, table.deal),
  ];
}

/** Opens all of a deal, oldest first. @param {Feed} feed @param {Drawing} drawing @param {number} deal */
export function reviewButton(feed, drawing, deal) {
  const label = say("Every move of the deal", "整局回顾");
  const review = async () => sheet(label, list(linesOf(await feed.eventsOfDeal(deal), feed.table, drawing)));
  return h("button.link", { onclick: attempt(review) }, label);
}

/**
 * Some of a deal's events, filled in when they have been fetched.
 * @param {Feed} feed @param {Drawing} drawing @param {number} deal @param {string} title @param {string[]} types
 */
export function listing(feed, drawing, deal, title, types) {
  const section = h("section");
  feed.eventsOfDeal(deal).then((events) => {
    const lines = linesOf(events.filter(({ type }) => types.includes(type)), feed.table, drawing);
    if (lines.length) section.append(h("h3", {}, title), list(lines));
  }, (error) => section.append(h("p.note", {}, explain(error))));
  return section;
}

/** @param {Line[]} lines @param {{reversed?: boolean}} [order] */
export function list(lines, order) {
  return h("ol.history", order, lines.map(({ text, notable }) => h("li.line", { class: { notable } }, text)));
}

/** The events that every game has. @param {TableEvent} event @returns {Line | null} */
function describe(event) {
  const { deal } = event;
  switch (event.type) {
    case "deal_started":
      return { text: h("b", {}, say(`Deal ${deal} began`, `第 ${deal} 局开始`)) };
    case "deal_ended":
      return { text: h("b", {}, say(`Deal ${deal} ended`, `第 ${deal} 局结束`)) };
    case "player_left":
      return { text: event.removed ? say(`The player in seat ${event.seat + 1} was removed; a bot took over`, `${event.seat + 1} 号位被请离，由机器人接替`)
        : say(`The player in seat ${event.seat + 1} left; a bot took over`, `${event.seat + 1} 号位离桌，由机器人接替`), notable: true };
    case "player_seated":
      return { text: say(`A substitute took seat ${event.seat + 1}`, `替补接手了 ${event.seat + 1} 号位`), notable: true };
    default:
      return null;
  }
}
