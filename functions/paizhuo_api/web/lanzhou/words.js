// Lanzhou mahjong's stakes, payments and events in words.

import { h } from "../app/dom.js";
import { listed, say } from "../app/words.js";
import { tile, tiles } from "../pieces/tiles.js";
import { who, whom } from "../table/seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Stakes } from "./types" */

/** The tile that the option `wild_chick` makes wild. */
export const CHICK = "1s";

/** Stakes, and the other parts of a payment or a fine. @type {Record<string, string>} */
export const ITEMS = {
  run: say("run", "跑"),
  zhan: say("zhan", "占"),
  lao: say("lao", "烙"),
  step: say("step", "步步高"),
  win: say("win", "胡"),
  kong: say("kong", "杠"),
  payer_run: say("own run", "自己跑"),
  payee_run: say("their run", "对方跑"),
  leaving: say("leaving", "逃跑"),
  own_run: say("own run", "自己跑"),
  opponent_run: say("opponent's run", "对手跑"),
};

/** Kinds of win and of kong. @type {Record<string, string>} */
const DEEDS = {
  discard: say("won on", "胡"),
  robbed_kong: say("robbed the kong of", "抢杠胡"),
  self_draw: say("won by drawing", "自摸"),
  replacement: say("won on the replacement", "杠上开花"),
  claimed_kong: say("konged", "明杠"),
  added_kong: say("added a kong of", "加杠"),
  concealed_kong: say("made a concealed kong", "暗杠"),
};

/** A seat's stakes, such as "run 4", at what they add to a win. @param {Stakes} stakes @param {number} seat @param {Table<any, any>} table */
export function stakesOf(stakes, seat, { options }) {
  const names = /** @type {const} */ (["run", "zhan", "lao"]);
  return names.filter((name) => stakes[name][seat]).map((name) => `${ITEMS[name]} ${stakes[name][seat] * options.base}`);
}

/** @param {import("./types").Event} event @param {Table} table @returns {import("../table/types").Line | null} */
export function describe(event, table) {
  const actor = () => "seat" in event && who(table, event.seat);
  const from = () => "source" in event && event.source !== undefined && h("small", {}, say(" from ", " 来自 "), whom(table, event.source));
  /** One part for each seat that has one. @param {(seat: number) => Child} partOf */
  const bySeat = (partOf) => table.seats.map((_, seat) => partOf(seat) && [" ", who(table, seat), " ", partOf(seat)]);
  switch (event.type) {
    case "dice_rolled":
      return { text: [actor(), say(` dealt, rolling ${event.dice.join(" and ")}`, ` 坐庄，掷出 ${event.dice.join("、")}`)] };
    case "stakes_shown": {
      const parts = bySeat((seat) => listed(stakesOf(event, seat, table)));
      return { text: parts.some(Boolean) ? [say("Stakes:", "下注："), parts] : say("Nobody has a stake", "没有人下注") };
    }
    case "throws_shown": {
      const parts = bySeat((seat) => event.tiles[seat].length > 0 && tiles(event.tiles[seat]));
      return { text: parts.some(Boolean) ? [say("Thrown:", "甩牌："), parts] : say("Nobody threw", "没有人甩牌") };
    }
    case "drew":
      return event.tile ? { text: [actor(), say(" drew ", " 摸到 "), tile(event.tile)] } : null;
    case "discarded":
      return { text: [actor(), say(" discarded ", " 打出 "), tile(event.tile), event.ready && say(" and declared ready", " 报听")], notable: event.ready };
    case "punged":
      return { text: [actor(), say(" punged ", " 碰 "), tile(event.tile), from()], notable: true };
    case "konged":
    case "won":
      return { text: [actor(), ` ${DEEDS[event.kind] ?? ""} `, event.tile && tile(event.tile), from()], notable: true };
    case "paid":
      return { text: [event.reason === "nobody_won" && say("No win: ", "荒庄："), actor(), say(` paid ${event.amount} to `, ` 付 ${event.amount} 分给 `), whom(table, event.to), itemised(event.items)] };
    case "fined":
      return { text: [actor(), say(`: fined ${event.amount}`, ` 罚 ${event.amount} 分`), itemised(event.items)], notable: true };
    default:
      return null;
  }
}

/** @param {Record<string, number>} items */
function itemised(items) {
  const parts = Object.entries(items).filter(([, amount]) => amount).map(([name, amount]) => `${ITEMS[name] ?? name} ${amount}`);
  return h("small", {}, ` (${parts.join(" + ")})`);
}

/** @param {unknown} dragons the option `throw_dragons` */
export function throwableTiles(dragons) {
  return dragons ? say("ones, nines, winds and dragons", "幺、九和字牌") : say("ones, nines and winds", "幺、九和风牌");
}
