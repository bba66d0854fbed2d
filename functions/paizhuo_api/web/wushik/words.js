// Wushik's combinations, teams and events in words.

import { say } from "../app/words.js";
import { inline } from "../pieces/cards.js";
import { tookTheTrick } from "../pieces/tricks.js";
import { who } from "../table/seats.js";

/** @import { Table } from "../api/types" */

/** @type {Record<string, string>} */
export const KINDS = {
  single: say("single", "单张"),
  pair: say("pair", "对子"),
  triple: say("triple", "三张"),
  straight: say("straight", "顺子"),
  pair_run: say("pair run", "连对"),
  triple_run: say("triple run", "飞机"),
  mixed_510k: say("mixed 510K", "副五十K"),
  pure_510k: say("pure 510K", "正五十K"),
  bomb: say("bomb", "炸弹"),
};

export const FOUR_JOKERS = say("highest bomb", "天王炸");

export const PLACES = say(["Out first", "Out second", "Out third"], ["头游", "二游", "三游"]);

/** The viewer's team, then the other. Even seats are team 0. @param {Table<any, any>} table */
export function teams({ seat }) {
  const own = (seat ?? 0) % 2;
  const names = seat === null ? [say("Seats 1, 3", "1、3 号"), say("Seats 2, 4", "2、4 号")] : [say("Us", "我方"), say("Them", "对方")];
  return [{ number: own, name: names[0] }, { number: 1 - own, name: names[1] }];
}

/** @param {import("./types").Event} event @param {Table} table @returns {import("../table/types").Line | null} */
export function describe(event, table) {
  const actor = () => who(table, event.seat);
  switch (event.type) {
    case "lead_given":
      return { text: [actor(), say(" got the lead", " 先出")] };
    case "played":
      return { text: [actor(), say(" played ", " 出 "), inline(event.cards)] };
    case "passed":
      return { text: [actor(), say(" passed", " 不出")] };
    case "went_out":
      return { text: [actor(), say(" went out", ` 出完了，${PLACES[event.place - 1]}`)], notable: true };
    case "trick_taken": {
      const bonus = event.bonuses > 0 && say(`, bonus ${event.bonuses}`, `，${event.bonuses} 个彩头`);
      return { text: [actor(), tookTheTrick(event.points), bonus], notable: event.points > 0 || event.bonuses > 0 };
    }
    default:
      return null;
  }
}
