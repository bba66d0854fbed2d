// One frame of a replay, drawn by the game's own table with a row to each seat, and told in words.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { standIn } from "../table/absence.js";
import { Picks } from "../table/picks.js";
import { who } from "../table/seats.js";

/** @import { Action, Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Drawing, Scene } from "../table/types" */
/** @import { Frame, OpenDrawing, Replay } from "./types" */

/** As much of a table as a drawing reads. Nobody is due at it. @param {Replay} replay @param {Frame} frame @param {string} id */
export function tableAt({ game, options, seats, seat, number, match_result: result, challenge }, { state }, id) {
  /** @type {object} */
  const table = { id, game, options, seats, seat, deal: number, state, result, challenge, status: "finished", waiting_for: [], decision: null };
  return /** @type {Table} */ (table);
}

/** @param {Table} table @param {Frame} frame @param {Drawing} drawing @param {OpenDrawing} open @param {number} firstSeat */
export function openFelt(table, frame, drawing, open, firstSeat) {
  /** @type {Child} */
  let centrePiece = null;

  /** @param {(seat: number) => Child} draw @param {Child} centre */
  function arrange(draw, centre) {
    centrePiece = centre;
    const seats = table.seats.map((_, offset) => (firstSeat + offset) % table.seats.length);
    return h("div.open-seats", { "data-seats": seats.length, "data-size": sizeOf(table) }, seats.map((seat) =>
      h("div.open-seat", { role: "group", "aria-label": say(`Seat ${seat + 1}`, `${seat + 1} 号位`), class: { moved: seat === frame.move?.seat } },
        draw(seat),
        h("div.open-hand", { role: "group", "aria-label": say("Hand", "手牌") }, open.openHand(frame, seat)),
      ),
    ));
  }

  const nothing = () => {};
  const scene = /** @type {Scene} */ (
    { table: Object.assign({ arrange }, table), picks: new Picks(nothing), suggestion: null, lookingBack: false, lookBack: nothing, act: nothing, plan: nothing }
  );
  const seats = drawing.felt(scene);
  return h("div.felt", { "data-game": table.game, tabindex: 0, role: "region", "aria-label": say("The table", "牌桌") },
    h("div.facts", {}, drawing.facts(scene), centrePiece && h("fieldset.centre-piece", { disabled: true }, centrePiece)),
    seats,
    open.alsoOpen?.(frame),
  );
}

/** The move, and what came of it. @param {Table} table @param {Frame} frame @param {Drawing} drawing @param {OpenDrawing} open */
export function told(table, { move, by, events }, drawing, open) {
  const results = events.filter(({ type }) => !open.ECHOES.includes(type)).flatMap((event) => drawing.describe(event, table) ?? []);
  const { did, what } = move?.action.type === "leave"
    ? { did: say("took over from a player who left", "接替了离桌的玩家"), what: null }
    : move ? open.wording(move.action, table) : { did: say("As it was dealt", "发牌完毕"), what: null };
  return [
    by && [h("span.stand-in-tag", {}, standIn(by)), " "],
    h("span.made", {}, move && [who(table, move.seat), " "], did, " ", what),
    results.map(({ text }) => [" · ", text]),
  ];
}

/** @param {Table} table @param {Action} action @param {OpenDrawing} open */
export function would(table, action, open) {
  const { would: verb, what } = open.wording(action, table);
  return [verb, " ", what];
}

/** Cards are as large as lets every hand be seen at once. @param {Table} table */
function sizeOf({ seats, options }) {
  return seats.length > 4 || options.decks > 2 ? "small" : "large";
}
