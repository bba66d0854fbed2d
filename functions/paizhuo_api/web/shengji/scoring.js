// How a deal of Shengji was scored, with its working.

import { h } from "../app/dom.js";
import { counted, say } from "../app/words.js";
import { fan, inline, rankName } from "../pieces/cards.js";
import { fact } from "../table/parts.js";
import { dealVerdict, figures, reasons } from "../table/results.js";
import { who, whoAll } from "../table/seats.js";
import { levels, suitName } from "./words.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Result, Working } from "./types" */

const SPILLS = ["levels_accepted", "levels_refused", "levels_lowered", "levels_dropped"];
const HOOKED = say("Jack hook: the attackers won the last trick with jacks, so the dealer's side falls to 2.", "勾到底：闲家用 J 赢了最后一轮，庄家一方降回 2。");

/** @param {Result} result @param {Working} working @param {Table} table @param {import("../table/types").Listing} listing */
export function scoring(result, working, table, listing) {
  const { kitty, last_trick: lastTrick } = result;
  return [
    score(result, working, table),
    working.rises.some(({ spare }) => spare) && listing(say("Where the spare levels went", "盈爆的级数给了谁"), SPILLS),
    kitty.length > 0 && h("div.exhibit", {}, h("p", {}, say("The kitty", "底牌")), fan(kitty)),
    h("h3", {}, say("The last trick", "最后一轮")),
    h("ol.history", {}, lastTrick.plays.map(({ seat, cards }) =>
      h("li.line", { class: { notable: seat === lastTrick.winner } }, who(table, seat), " ", inline(cards), seat === lastTrick.winner && say(" won it", " 最大")),
    )),
    !table.result && h("p", {}, say("Next dealer: ", "下局坐庄："), who(table, result.next_dealer)),
  ];
}

/** All that is known once the last trick has been played. @param {Result} result @param {Working} working @param {Table<any, any>} table */
export function score(result, working, table) {
  const { attacker_points: points, extra, rise, penalty } = result;
  const source = result.kitty.length ? say("kitty", "抠底") : say("last trick", "最后一轮");
  const term = (/** @type {number} */ amount, /** @type {string} */ words) => (amount ? ` ${amount < 0 ? "−" : "+"} ${words}` : "");
  const terms = term(extra.points * extra.multiplier, `${source} ${extra.points} × ${Math.abs(extra.multiplier)}`) +
    term(penalty?.points ?? 0, `${say("penalty", "罚分")} ${Math.abs(penalty?.points ?? 0)}`);
  const earned = rise > 0 ? say(`Earns ${levels(rise)}`, `应升 ${levels(rise)}`) : say("No rise", "不升级");
  return [
    dealVerdict(table, result.winners),
    h("div.summary", {},
      fact(say("Attackers' points", "闲家得分"), String(points).replace("-", "−"), terms && h("small", {}, working.trick_points + terms)),
      fact(working.held ? say("The dealer's side held", "庄家一方守住") : say("The attack won", "闲家上台"), h("span.worded", {}, earned),
        h("small", {}, say(`level ${rankName(result.level)}, ${suitName(result.trump)}`, `打 ${rankName(result.level)}，${suitName(result.trump)}`))),
    ),
    reasons(lastTrickCounted(result, working), penalties(result, table), threshold(result, working), result.hooked && HOOKED, weights(result, table), ...stops(result, working, table)),
    figures(say(["Side", "Took", "Level"], ["身份", "抓分", "级数"]), result.levels.map((_, seat) => row(result, table, seat))),
  ];
}

/** What decided the match. @param {Result} _ @param {Working} working @param {Table} table */
export function ending(_, working, { options }) {
  const [start, goal] = [rankName(options.start_level), rankName(options.goal)];
  const tied = say("That was the last deal, and the highest levels are tied", "局数已满，最高级数相同");
  const why = {
    goal: goal === "A+" ? say("The first past the ace wins.", "先打过 A 的获胜。") : say(`The first to reach ${goal} wins.`, `先升到 ${goal} 的获胜。`),
    highest: say("That was the last deal: the highest level wins.", "局数已满，级数最高的获胜。"),
    last_deal: tied + say(": the match goes to those of them who won this deal.", "，其中赢了最后一局的获胜。"),
    shared: tied + say(". This deal does not part them, so they share the win.", "，最后一局也分不出先后，并列获胜。"),
  };
  return reasons(working.ending && why[working.ending], say(`A score is the levels gained since ${start}.`, `得分是从 ${start} 起升的级数。`));
}

/** @param {Result} result @param {Working} working */
function lastTrickCounted({ extra: { points, multiplier } }, { last_trick: { attackers_won: attackersWon, rule, cards, capped } }) {
  if (points === 0) return null;
  if (rule === "each_card") {
    return say(
      `The attackers ${attackersWon ? "won" : "lost"} the last trick, so the ${points} points that its losers played are ${attackersWon ? "added" : "taken off"} once for each card led: ×${cards}.`,
      `最后一轮闲家${attackersWon ? "赢" : "输"}了：输的一方出的 ${points} 分，按首家出的张数 ×${cards} ${attackersWon ? "加给闲家" : "从闲家扣掉"}。`,
    );
  }
  if (!attackersWon) return say(`The dealer's side won the last trick, so the kitty's ${points} points do not count.`, `庄家一方赢了最后一轮，底牌的 ${points} 分不算。`);
  if (rule === "flat") return say("The attackers won the last trick, and here the kitty always counts twice.", "闲家赢了最后一轮，抠底，本桌一律算 2 倍。");
  const each = rule === "power" ? say("each doubles the kitty", "每张翻一倍") : say("each counts the kitty twice", "每张算 2 倍");
  return say(
    `The attackers won the last trick. Its lead's largest part had ${counted(cards, "card")}, and ${each}${capped ? ", up to " : ": "}×${multiplier}.`,
    `闲家赢了最后一轮，抠底。首家最大的牌型有 ${cards} 张，${each}${capped ? "，封顶 " : "："}×${multiplier}。`,
  );
}

/** @param {Result} result @param {Table<any, any>} table */
function penalties({ penalty, dealer_side: side }, table) {
  return penalty && [...new Set(penalty.seats)].map((seat) => {
    const times = penalty.seats.filter((each) => each === seat).length;
    const points = times * penalty.each;
    const effect = side.includes(seat) ? say(`the attackers gain ${points}`, `闲家加 ${points} 分`) : say(`the attackers lose ${points}`, `闲家扣 ${points} 分`);
    return [who(table, seat), say(` failed ${counted(times, "throw")}, so ${effect}. `, ` 甩错 ${times} 次，${effect}。`)];
  });
}

/** @param {Result} result @param {Working} working */
function threshold({ rise }, { band: { least, below }, held, needed }) {
  const earn = say(`the dealer's side earns ${levels(rise)}.`, `庄家一方升 ${levels(rise)}。`);
  if (below === null) return say(`The attackers have no points, a big sweep: ${earn}`, `闲家没有得分，大光：${earn}`);
  if (least === null) return say(`Under ${below} points is a small sweep: ${earn}`, `闲家不到 ${below} 分，小光：${earn}`);
  if (held) return say(`The attackers reached ${least}, but needed ${needed}: ${earn}`, `闲家满 ${least} 分，但不到 ${needed}：${earn}`);
  const taken = say(`${needed} points take the deal`, `闲家满 ${needed} 分上台`);
  if (rise === 0) return taken + say(`; a level needs ${below}.`, `，满 ${below} 分才升级。`);
  return taken + say(`; ${least} earn ${levels(rise)}, and one more needs ${below}.`, `，满 ${least} 分升 ${levels(rise)}，满 ${below} 分再升一级。`);
}

/** @param {Result} result @param {Table<any, any>} table */
function weights({ rise, winners, weights: bySeat, dealer_side: side }, table) {
  if (winners.every((seat) => bySeat[seat] === 1)) return null;
  const others = bySeat.length - side.length;
  return [
    say(
      `With ${side.length} against ${others}, the dealer's side shares a weight of ${others}, which multiplies the rise.`,
      `${side.length} 打 ${others}，庄家一方共有 ${others} 份级差权，每人按份数成倍升级。`,
    ),
    side.filter((seat) => bySeat[seat] > 1).map((seat) =>
      [" ", who(table, seat), say(": ", "："), `${rise} × ${bySeat[seat]} = ${levels(rise * bySeat[seat])}`, say(".", "。")]),
  ];
}

/** One reason for all who were stopped in the same way. @param {Result} result @param {Working} working @param {Table<any, any>} table @returns {Child[]} */
function stops(result, { rises }, table) {
  const texts = rises.map(({ stop, spare }, seat) => {
    const level = rankName(result.levels_before_spilling[seat]);
    const why = stop && {
      goal: say("stopped at the goal", "已到终点"),
      reached_must_play: say(`stopped at ${level}, which must be played`, `${level} 必打，不能跳过`),
      on_must_play: say(`kept on ${level}, a must-play level, which is left only by winning on the dealer's side`, `${level} 必打，要在庄家一方赢了才能过`),
    }[stop];
    return why && why + (spare ? say(`; ${levels(spare)} to spill.`, `，盈爆 ${levels(spare)}。`) : say(".", "。"));
  });
  return [...new Set(texts)].map((text) =>
    text && [whoAll(table, [...texts.keys()].filter((seat) => texts[seat] === text)), say(": ", "："), text]);
}

/** @param {Result} result @param {Table<any, any>} table @param {number} seat */
function row(result, table, seat) {
  const ally = table.options.friends ? say("friend", "朋友") : say("partner", result.dealer_side.length > 2 ? "庄家队友" : "庄家对家");
  const side = seat === result.dealer ? say("dealer", "庄家") : result.dealer_side.includes(seat) ? ally : say("attacker", "闲家");
  const steps = [result.levels_before, result.levels_before_spilling, result.levels].map((bySeat) => rankName(bySeat[seat]));
  const path = [...new Set(steps)];
  const won = result.winners.includes(seat);
  return [who(table, seat), side, result.points[seat], h("b.amount", { class: { gain: won, loss: !won && path.length > 1 } }, path.join(" → "))];
}
