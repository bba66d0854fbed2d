// How a deal of Wushik was scored, with its working.

import { h } from "../app/dom.js";
import { say, signed } from "../app/words.js";
import { fan } from "../pieces/cards.js";
import { fact } from "../table/parts.js";
import { amount, dealVerdict, figures, reasons } from "../table/results.js";
import { who } from "../table/seats.js";
import { teams } from "./words.js";

/** @import { Table } from "../api/types" */
/** @import { Result, Working } from "./types" */

/** @param {Result} result @param {Working} working @param {Table} table */
export function scoring(result, { penalties, bonuses_score: bonusesScore, room }, table) {
  const { team_points: points, bonuses, totals, tallies, margin, winning_team: winner, last_trick: lastTrick } = result;
  const sides = teams(table);
  const seats = sides.flatMap(({ number }) => [number, number + 2]);
  const lastPlay = lastTrick.turns[lastTrick.turns.length - 1];
  const lead = margin ? say(`won by ${margin}`, `多 ${margin} 分获胜`) : say("tied, but out first", "同分，头游一方获胜");

  /** @param {number} seat */
  function held(seat) {
    const { holding, points: inHand } = penalties[seat];
    const parts = say(`−${holding} for holding cards`, `没出完扣 ${holding}`) + (inHand ? say(`, −${inHand} for their points`, `，手里的分再扣 ${inHand}`) : "");
    return h("div.exhibit", {}, h("p", {}, who(table, seat), say(": ", "："), parts), fan(tallies[seat].cards_left));
  }

  return [
    dealVerdict(table, [winner, winner + 2]),
    h("div.summary", {}, sides.map(({ number, name }) => fact(name, String(points[number]).replace("-", "−"),
      number === winner && h("small", {}, lead),
      bonuses[number] > 0 && h("small", {}, say(`bonus ${bonuses[number]}`, `彩头 ${bonuses[number]} 个`)),
      room !== "single" && h("small", {}, say(`${totals[number]} in all`, `累计 ${totals[number]}`)),
    ))),
    reasons(
      room === "short" && say("The room goes on until a team has 1000 in all.", "打到有一方累计满 1000 分为止。"),
      room === "tied" && say("The totals are level, so the room goes on.", "累计分相同，继续下一局。"),
      !bonusesScore && bonuses.some(Boolean) && say("Bonuses do not score in the 1000-point room.", "千分场的彩头不计分。"),
    ),
    figures(
      say(["Taken", "First out", "Caught", "Points", "Bonus"], ["抓分", "头游", "扣分", "合计", "彩头"]),
      seats.map((seat) => {
        const tally = tallies[seat];
        const parts = [tally.first_out, -tally.penalty].map((part) => (part ? signed(part) : "–"));
        return [who(table, seat), tally.taken, ...parts, amount(tally.points), tally.bonuses || "–"];
      }),
    ),
    seats.filter((seat) => tallies[seat].penalty).map(held),
    h("div.exhibit", {}, h("p", {}, who(table, lastPlay.seat), say(" ended it with", " 最后出")), fan(lastPlay.cards)),
  ];
}

/** The sum behind the match's scores, from the viewer's side. @param {Result} result @param {Working} working @param {Table} table */
export function ending({ margin, bonuses, totals }, { payout, room, margin_step: step }, table) {
  const [us, them] = teams(table);
  const ended = room === "out_of_deals" && reasons(say("That was the last deal, so the room ends as it stands.", "局数已满，按累计分结束。"));
  if (!payout) return ended;
  const won = payout.team === us.number;
  const [sign, base] = [won ? 1 : -1, table.options.base];
  const against = (/** @type {number[]} */ byTeam) => `${byTeam[us.number]} ${say("to", "比")} ${byTeam[them.number]}`;
  const causes = {
    win: won ? say("Won on points", "抓分获胜") : say("Lost on points", "抓分落败"),
    margin: say(`Margin ${margin}: 1 for each full ${step}`, `分差 ${margin}，每满 ${step} 算 1`),
    bonuses: `${say("Bonuses", "彩头")} ${against(bonuses)}`,
    room: `${say("Totals", "累计")} ${against(totals)}`,
  };
  const terms = payout.terms.filter(({ cause, count }) => count || cause === "margin" || bonuses.some(Boolean));
  return [ended, figures([say(`× base ${base}`, `× 底分 ${base}`), say("Score", "得分")], [
    ...terms.map((term) => [causes[term.cause], signed(sign * term.count), signed(sign * term.amount)]),
    [h("b", {}, us.name, say(", each", "每人")), "", amount(sign * payout.total)],
  ], { sum: true })];
}
