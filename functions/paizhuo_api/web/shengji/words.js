// Shengji's suits, shapes, calls and events in words.

import { counted, say } from "../app/words.js";
import { inline, rankName, SUIT_NAMES } from "../pieces/cards.js";
import { tookTheTrick } from "../pieces/tricks.js";
import { who, whom } from "../table/seats.js";

/** @import { Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Call, Shape } from "./types" */

/** @type {Record<string, string>} */
const SUITS = {
  ...SUIT_NAMES,
  red: say("red", "红色"),
  black: say("black", "黑色"),
  trump: say("trumps", "主牌"),
  none: say("no-trump", "无主"),
};

/** @param {string} suit */
export function suitName(suit) {
  return SUITS[suit] ?? suit;
}

/** Such as "a tractor and 2 pairs". @param {Shape[]} shapes */
export function shapesInWords(shapes) {
  const names = shapes.map(shapeName);
  return [...new Set(names)].map((name) => {
    const count = names.filter((each) => each === name).length;
    return count > 1 ? say(counted(count, name), ` ${count} 个${name}`) : say(`a ${name}`, name);
  }).join(say(" and ", "加"));
}

/** @param {Shape} shape */
function shapeName({ width, length }) {
  const group = say(["card", "pair", "triple", "quad"], ["单张", "对子", "三同张", "四同张"])[width - 1];
  if (length === 1) return group;
  if (length === 2 && width < 4) return width === 2 ? say("tractor", "拖拉机") : say("titanic", "推土机");
  return say(`${length}-${group} run`, `${length}连${width === 2 ? "对" : group}`);
}

/** @param {number} nth */
export function copyName(nth) {
  return say(["1st", "2nd", "3rd", "4th"][nth - 1], `第${nth}张`);
}

/** @param {Call} call */
export function callName({ card, nth }) {
  return [`${copyName(nth)} `, inline([card])];
}

/** @param {number} count */
export function levels(count) {
  return say(counted(count, "level"), `${count} 级`);
}

/**
 * With four decks there are two causes, and which one it was is hidden in the other hands.
 * @param {Table["options"]} options @param {string[]} [part] what had to be played instead
 */
export function whyThrowFailed({ decks, throw_penalty: penalty }, part) {
  const beatable = part
    ? [say(" because someone can beat ", "：有人压得住 "), inline(part)]
    : say(" because someone could beat a part", "：其中有别人压得住的牌");
  return [beatable, decks === 4 && say(", or nobody else holds the suit", "，或者别人都没有这门牌"), penalty > 0 && say(`. Penalty: ${penalty}`, `，罚 ${penalty} 分`)];
}

/** @param {import("./types").Event} event @param {Table} table @returns {import("../table/types").Line | null} */
export function describe(event, table) {
  const actor = () => "seat" in event && event.seat !== null && who(table, event.seat);
  const other = () => "to" in event && whom(table, event.to);
  const notable = (/** @type {Child[]} */ ...text) => ({ text, notable: true });
  switch (event.type) {
    case "cards_dealt":
      return { text: say(`The level is ${rankName(event.level)}`, `本局打 ${rankName(event.level)}`) };
    case "trump_settled":
      if (event.turned) return notable(say("Nobody declared. The kitty turned up ", "没人亮主，翻底 "), inline(event.turned), say(": ", "，打"), suitName(event.trump));
      return event.seat === null
        ? notable(say(`Nobody declared: ${suitName(event.trump)}`, `没人亮主，打${suitName(event.trump)}`))
        : notable(actor(), say(" declared ", " 亮主 "), inline(event.cards));
    case "kitty_taken":
      return { text: [actor(), say(" took the kitty ", " 拿起底牌 "), inline(event.cards ?? [])] };
    case "kitty_buried":
      return { text: [actor(), say(` buried ${counted(event.count, "card")}`, ` 扣了 ${event.count} 张底牌`)] };
    case "theft_opened":
      return { text: say("The others may take the kitty", "其他各家可以炒地皮") };
    case "kitty_stolen":
      return notable(actor(), say(" declared for the kitty ", " 炒地皮 "), inline(event.cards), say(": ", "，改打"), suitName(event.trump));
    case "kitty_kept":
      return { text: say("Nobody took the kitty", "没人炒地皮") };
    case "throw_failed":
      return notable(actor(), say(" failed to throw ", " 甩牌失败 "), inline(event.cards), whyThrowFailed(table.options));
    case "cards_played":
      return { text: [actor(), say(" played ", " 出 "), inline(event.cards)] };
    case "trick_won":
      return { text: [actor(), tookTheTrick(event.points)], notable: event.points > 0 };
    case "friends_called":
      return notable(actor(), say(" called", " 叫朋友"), event.friends.map((/** @type {Call} */ call) => [" ", callName(call)]));
    case "friend_joined":
      return notable(actor(), say(" joined the dealer with ", " 成了庄家的朋友 "), inline([event.card]));
    case "call_wasted":
      return notable(actor(), say(" used up the call for ", " 自己打出了叫的牌 "), inline([event.card]));
    case "call_lost":
      return notable(say("The call for the ", ""), callName(event), say(" can no longer be reached", " 凑不出来了，这一叫作废"));
    case "spilling_opened":
      return notable(say(`The attackers took ${event.attacker_points}; levels spill`, `闲家得 ${event.attacker_points} 分，有级数盈爆`));
    case "levels_offered":
      return { text: [actor(), say(` offered ${levels(event.count)} to `, ` 要把 ${levels(event.count)}送给 `), other()] };
    case "levels_accepted":
      return notable(who(table, event.to), say(` accepted, and rose ${levels(event.count)}`, ` 收下了，升 ${levels(event.count)}`));
    case "levels_refused":
      return { text: [who(table, event.to), say(" refused the levels", " 没有收")] };
    case "levels_lowered":
      return notable(actor(), say(" lowered ", " 让 "), other(), say(` by ${levels(event.count)}`, ` 降了 ${levels(event.count)}`));
    case "levels_dropped":
      return { text: [actor(), say(` let ${levels(event.count)} go`, ` 放弃了 ${levels(event.count)}`)] };
    default:
      return null;
  }
}
