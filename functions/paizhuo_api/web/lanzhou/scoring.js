// How a deal of Lanzhou mahjong was scored, with every hand laid open.

import { h } from "../app/dom.js";
import { say, signed } from "../app/words.js";
import { tiles } from "../pieces/tiles.js";
import { amount, figures } from "../table/results.js";
import { who } from "../table/seats.js";
import { sets, tagged } from "./sets.js";

const GAINS = /** @type {[keyof import("../api/types").Api["LanzhouSeatGains"], string][]} */ (Object.entries({
  wins: say("Wins", "胡牌"),
  losses: say("Paid", "赔付"),
  kongs: say("Kongs", "杠"),
  nobody_won: say("No win", "荒庄"),
  fine: say("Fine", "罚分"),
}));

/**
 * @param {import("./types").Result} result @param {import("../api/types").Table} table
 * @param {(title: string, types: string[]) => import("../app/dom.js").Child} listing
 */
export function scoring({ seats, points, totals, first_winner: firstWinner, next_dealer: nextDealer, repeats }, table, listing) {
  const causes = GAINS.filter(([cause]) => seats.some(({ gains }) => gains[cause]));
  return [
    firstWinner === null && h("p", {}, say("Nobody won this deal.", "荒庄，没有人胡牌。")),
    figures(
      [...causes.map(([, title]) => title), say("Deal", "本局"), say("Total", "累计")],
      seats.map(({ gains }, seat) => [
        who(table, seat),
        ...causes.map(([cause]) => (gains[cause] ? signed(gains[cause]) : "–")),
        amount(points[seat]),
        signed(totals[seat]),
      ]),
    ),
    seats.map((shown, seat) => h("div.revealed", {},
      h("p", {}, who(table, seat), shown.declared ? tagged(say("waited on", "听"), shown.waits) : h("small", {}, say("not declared", "未报听"))),
      tiles(shown.hand),
      sets(shown),
    )),
    listing(say("Each payment", "每笔账"), ["won", "konged", "paid", "fined"]),
    !table.result && h("p", {}, say("Next dealer: ", "下局坐庄："), who(table, nextDealer), repeats > 0 && say(` (stay ${repeats})`, `（连庄 ${repeats}）`)),
  ];
}
