// How a deal of Lanzhou mahjong was scored, with every hand laid open.

import { h } from "../app/dom.js";
import { say, signed } from "../app/words.js";
import { tile, tiles } from "../pieces/tiles.js";
import { amount, figures, reasons } from "../table/results.js";
import { who, whom } from "../table/seats.js";
import { sets } from "./sets.js";
import { allWaits } from "./waits.js";
import { CHICK } from "./words.js";

const GAINS = /** @type {[keyof import("../api/types").Api["LanzhouSeatGains"], string][]} */ (Object.entries({
  wins: say("Wins", "胡牌"),
  losses: say("Paid", "赔付"),
  kongs: say("Kongs", "杠"),
  nobody_won: say("No win", "荒庄"),
  fine: say("Fine", "罚分"),
}));

/**
 * @param {import("./types").Result} result @param {import("./types").Working} working
 * @param {import("../api/types").Table} table @param {import("../table/types").Listing} listing
 */
export function scoring(result, { dealer_stays: stays, runs_lapse: runsLapse, chicks }, table, listing) {
  const { seats, points, totals, dealer, first_winner: firstWinner, next_dealer: nextDealer, repeats } = result;
  const paid = seats[dealer].gains.nobody_won > 0 ? say(" Each of the others pays the dealer the stakes between them.", "闲家把各自与庄家之间的注付给庄家。") : "";
  const wild = chicks && CHICK;
  const causes = GAINS.filter(([cause]) => seats.some(({ gains }) => gains[cause]));
  return [
    reasons(
      firstWinner === null && say("Nobody won this deal.", "荒庄，没有人胡牌。") + paid,
      !table.result && [
        firstWinner !== null && [who(table, firstWinner), say(" won first. ", " 先胡，")],
        stays ? say("The dealer stays: ", "庄家连庄：") : say("The deal passes to ", "下局坐庄："),
        whom(table, nextDealer),
        repeats > 0 ? say(` (stay ${repeats}).`, `（连庄 ${repeats}）。`) : say(".", "。"),
      ],
      !table.result && runsLapse && say("Someone left, so every run lapses.", "有人离桌，所有的跑作废。"),
    ),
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
      h("p", {}, who(table, seat), shown.declared
        ? h("span.tagged", {}, h("small", {}, say("waited on", "听")), allWaits(shown.waits, wild))
        : h("small", {}, say("not declared", "未报听"))),
      tiles(shown.hand, wild),
      sets(shown),
      whatChicksWere(chicks?.filter((win) => win.seat === seat) ?? []),
    )),
    listing(say("Each payment", "每笔账"), ["won", "konged", "paid", "fined"]),
  ];
}

/** @param {NonNullable<import("./types").Working["chicks"]>} wins */
function whatChicksWere(wins) {
  return wins.length > 0 && h("div.chicks", {}, wins.map(({ tile: won, stood_for: stoodFor }) => h("span.tagged", {},
    h("small", {}, say("On", "胡")),
    tile(won),
    h("small", {}, say(stoodFor.length > 1 ? "chicks as" : "chick as", "小鸡当")),
    tiles(stoodFor),
  )));
}
