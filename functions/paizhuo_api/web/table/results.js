// The end of a deal, and of a match.

import { call } from "../api/client.js";
import { goTo } from "../api/seating.js";
import { h } from "../app/dom.js";
import { attempt, closeSheets, sheet } from "../app/overlays.js";
import { lang, say, signed } from "../app/words.js";
import { entryVerdict, rankingButton } from "./entry.js";
import { listing, reviewButton } from "./history.js";
import { nameOf, who } from "./seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

/** @param {import("./feed.js").Feed} feed @param {import("./types").Drawing} drawing */
export function showResult(feed, drawing) {
  const { table } = feed;
  const { result, status, challenge } = table;
  const deal = status === "finished" && !table.ended_early ? table.deal : table.deal - 1;
  closeSheets();
  const { close } = sheet(
    challenge ? say("Your deal in the challenge", "同牌赛结算") : result ? say("Match over", "本桌结束") : say(`Score of deal ${deal}`, `第 ${deal} 局结算`),
    result && !challenge && h("section.final", {},
      h("p.verdict", {}, verdict(table)),
      h("ul.scores", {}, result.scores.map((score, seat) =>
        h("li", { class: { winner: result.winners.includes(seat) && score === Math.max(...result.scores) } }, who(table, seat), amount(score)),
      )),
      table.club && table.seat !== null && h("a.link", { href: `#/club/${table.club}/standings/${table.game}` }, say("Club standings", "俱乐部排行榜")),
      table.ended_early && reasons(say(`The players agreed to stop, so it is scored as it stood after deal ${deal}.`, `大家同意提前结束，按第 ${deal} 局打完时的成绩结算。`)),
      drawing.ending?.(table.last_result, table.last_working, table),
      h("h3", {}, deal > 1 ? say("The last deal", "最后一局") : say("The deal", "本局")),
    ),
    drawing.scoring(table.last_result, table.last_working, table, (title, types) => listing(feed, drawing, deal, title, types)),
    reviewButton(feed, drawing, deal),
    h("div.buttons.foot", {},
      h("a.button", { href: challenge ? `#/entry/${challenge}/own` : `#/replay/${table.id}/${deal}` }, say("Replay", "明牌复盘")),
      status === "playing" ? h("button.button.primary", { onclick: () => close() }, say("Next deal", "下一局")) : onwardButton(table),
    ),
  );
}

/** Winners need not have the best score, as when bonuses outweigh a win, and then it says so. @param {Table} table */
export function verdict(table) {
  if (table.challenge) return entryVerdict(table);
  if (!table.result && table.ended_early) return say("Ended by agreement, with no result.", "这桌已商定解散，不计成绩。");
  if (!table.result) return say("This table was abandoned.", "这桌已经散了。");
  const { result: { winners, scores }, seat } = table;
  if (winners.length === 0 || winners.length === scores.length) return say("The match is drawn.", "打成平手。");
  const won = seat !== null && winners.includes(seat);
  const names = won ? say("You", "你") : new Intl.ListFormat(lang).format(winners.map((winner) => nameOf(table, winner)));
  const theirs = scores[winners[0]];
  if (theirs < Math.max(...scores)) {
    if (seat !== null && !won) return say(`You lost the play, but score ${signed(scores[seat])}.`, `牌输了，但你得 ${signed(scores[seat])}。`);
    return say(`${names} won the play, but ${won ? "score" : "scored"} ${signed(theirs)}.`, `${won ? "牌" : `${names} `}赢了，但总分是 ${signed(theirs)}。`);
  }
  if (theirs === Math.min(...scores)) return say(`${names} won, with the scores level.`, `${won ? "你赢了" : `${names} 获胜`}，不过得分持平。`);
  return won ? say("You won the match!", "你赢了！") : say(`${names} won the match.`, `${names} 获胜。`);
}

/** What comes after a table that has ended. @param {Table} table */
export function onwardButton(table) {
  return table.challenge ? rankingButton(table) : rematchButton(table);
}

/** For a player who is still reading the score. @param {Table} table */
export function rematchNote({ seat, next_table }) {
  return seat !== null && next_table && say("A rematch is open", "有人约再来一桌");
}

/** @param {Table} table */
function rematchButton({ id, seat, next_table }) {
  const rematch = async () => goTo(await call("POST", `/v1/tables/${id}/rematch`));
  const label = next_table ? say("Join the rematch", "跟着再来一桌") : say("Rematch", "再来一桌");
  return seat !== null && h("button.button.primary", { onclick: attempt(rematch) }, label);
}

/** Whether the viewer's side won a deal. The match's verdict outranks it. @param {Table} table @param {number[]} winners */
export function dealVerdict({ seat, result }, winners) {
  if (seat === null || result) return null;
  return h("p.verdict", {}, winners.includes(seat) ? say("Your side won the deal", "这局赢了") : say("Your side lost the deal", "这局输了"));
}

/** A gain or a loss. @param {number} points */
export function amount(points) {
  return h("b.amount", { class: { gain: points > 0, loss: points < 0 } }, signed(points));
}

/** Why a result came out so, a sentence to each. Those that are left out take no room. @param {Child[]} sentences */
export function reasons(...sentences) {
  return sentences.some(Boolean) && h("ul.reasons", {}, sentences.map((sentence) => sentence && h("li", {}, sentence)));
}

/**
 * A table of figures, each of whose rows begins with its heading. The last row of a `sum` is its total.
 * @param {string[]} columns @param {Child[][]} rows @param {{sum?: boolean}} [kind]
 */
export function figures(columns, rows, kind) {
  return h("table.figures", { class: kind },
    h("thead", {}, h("tr", {}, h("td"), columns.map((column) => h("th", { scope: "col" }, column)))),
    h("tbody", {}, rows.map(([heading, ...cells]) =>
      h("tr", {}, h("th", { scope: "row" }, heading), cells.map((cell) => h("td", {}, cell))),
    )),
  );
}
