// Lanzhou mahjong (兰州麻将): the table and the hand.

import { h } from "../app/dom.js";
import { counted, say, signed } from "../app/words.js";
import { die, tile } from "../pieces/tiles.js";
import { handOf } from "../table/parts.js";
import { keysOf } from "../table/picks.js";
import { plate, ring } from "../table/seats.js";
import { planning } from "./questions.js";
import { sets, tagged } from "./sets.js";
import { waitsLeft } from "./waits.js";
import { stakesOf } from "./words.js";

/** @import { Scene } from "./types" */

export { advance } from "./advance.js";
export { orders, reminder } from "./orders.js";
export { picksAtFirst, picksFor, planning, question, showPlan } from "./questions.js";
export { scoring } from "./scoring.js";
export { describe } from "./words.js";

const LONGEST_ROW = 9;

/** All that a mahjong table has to say is at its centre. */
export function facts() {
  return null;
}

/** @param {Scene} scene */
export function felt({ table, picks }) {
  const { state } = table;

  /** @param {number} seat */
  function place(seat) {
    const shown = state.seats[seat];
    const note = [shown.declared && h("span.ready", {}, say("Ready", "听")), signed(state.totals[seat])];
    const stakes = stakesOf(state, seat, table);
    const latest = state.last_discard?.seat === seat ? shown.discards.length - 1 : -1;
    const river = shown.discards.map((code, at) => tile(code, { latest: at === latest, alike: picks.values.includes(code) }));
    return [
      plate(table, seat, { note, role: seat === state.dealer && say("Dealer", "庄") }),
      stakes.length > 0 && h("div.stakes", {}, stakes.map((stake) => h("span", {}, stake))),
      seat !== table.seat && h("div.upright", { role: "img", "aria-label": say(counted(shown.held, "tile"), `${shown.held} 张牌`) },
        Array.from({ length: shown.held }, () => h("i"))),
      sets(shown),
      h("div.river", { role: "group", "aria-label": say("Discards", "打出的牌") },
        river, state.adding?.seat === seat && tile(state.adding.tile, { latest: true })),
    ];
  }

  return ring(table, place, h("div.compass", {},
    h("div.dice", {}, state.dice.map(die)),
    h("b", {}, state.wall),
    h("small", {}, say("left", "余牌")),
    state.repeats > 0 && h("small", {}, say(`stay ${state.repeats}`, `连庄 ${state.repeats}`)),
  ));
}

/** Wild tiles stand first, and the drawn tile apart, on the right. @param {Scene} scene */
export function hand(scene) {
  const { table: { state, decision }, picks } = scene;
  const isPlanning = Boolean(planning(scene));
  const { hand: held = [], drawn, waits = [], missed_win: missedWin, answer, wild } = state;
  const hand = [...held].sort((one, other) => Number(other === wild) - Number(one === wild));
  const codes = drawn ? [...hand.filter((_, at) => at !== hand.indexOf(drawn)), drawn] : hand;
  const playable = decision?.kind === "throw" ? decision.tiles : decision?.kind === "turn" ? decision.discards : null;
  const readying = decision?.kind === "turn" ? decision.ready.map((each) => each.tile) : [];
  const slots = keysOf(codes).map((key, at) => {
    const barred = Boolean(playable && !playable.includes(codes[at]));
    return h("button.slot", {
      "data-key": key,
      "aria-pressed": picks.has(key),
      "aria-disabled": barred,
      "data-place": (isPlanning && picks.placeOf(key)) || null,
      class: { drawn: drawn && at === codes.length - 1, readying: readying.includes(codes[at]) },
      onclick: () => barred || picks.toggle(key, { alone: !isPlanning && decision?.kind !== "throw" }),
    }, tile(codes[at], { wild: codes[at] === wild }), readying.includes(codes[at]) && h("span.unseen", {}, say("may declare", "可以报听")));
  });
  // A declared hand is locked, so its tiles are only looked at.
  const at = codes.length > LONGEST_ROW && waits.length === 0 && breakIn(drawn ? codes.slice(0, -1) : codes);
  const rows = at ? [slots.slice(0, at), slots.slice(at)] : [slots];
  return codes.length > 0 && [
    waits.length > 0 && h("p.waits", {},
      h("small", {}, say("Waiting on", "听")),
      waitsLeft(state, waits),
      missedWin && h("small", {}, say("You passed a win: none until your next draw", "漏胡：摸牌之前不能胡")),
    ),
    answer?.type === "throw" && answer.tiles.length > 0 && h("p.waits", {}, tagged(say("Your throw", "你要甩"), answer.tiles)),
    handOf("div.hand.rack", say("Your tiles", "你的手牌"), rows.map((row) => h("div.shelf", {}, row))),
  ];
}

/**
 * Where to break a hand that is too long for a phone's width, between suits if it can. A draw does not move the break.
 * @param {string[]} standing the hand without the drawn tile
 */
function breakIn(standing) {
  const middle = Math.ceil(standing.length / 2);
  const fits = (/** @type {number} */ at) => at <= LONGEST_ROW && standing.length - at < LONGEST_ROW;
  const partsSuits = (/** @type {number} */ at) => standing[at][1] !== standing[at - 1][1];
  return [middle, middle + 1, middle - 1, middle + 2].filter(fits).find(partsSuits) ?? middle;
}
