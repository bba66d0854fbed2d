// How to play Shengji, and finding friends. The examples are at level 7, with hearts as trump.

import { say } from "../app/words.js";
import { fan } from "../pieces/cards.js";
import { ladder, lesson, picture } from "../pieces/lessons.js";

/** @import { Options } from "../api/types" */

/** @param {string} codes */
const cards = (codes) => fan(codes.split(" "));

/** @param {Options} [options] */
export function lessons(options = {}) {
  const pairs = options.decks !== 1 || options.colours;
  return [
    aim(options),
    trumps(options),
    options.kitty_theft && takingTheKitty(),
    leading(pairs, options),
    following(pairs, options),
    scoring(options),
    options.friends !== false && findingFriends(options),
  ];
}

/** @param {Options} options */
function aim({ friends, players = 4 }) {
  return lesson(say("The aim", "目标"),
    (friends
      ? say("The dealer and a few hidden friends defend; everyone else attacks. ", "庄家和暗中的朋友守庄，其余的人是闲家。")
      : players > 4 ? say("Alternate seats are partners. The dealer's side defends, and the other attacks. ", "隔一个座位是队友。庄家一方守庄，另一方是闲家。")
      : say("Partners sit opposite. The dealer's side defends, and the other two attack. ", "对面是队友。庄家一方守庄，另外两人是闲家。")) +
    say("The attackers try to win tricks that hold point cards. Winning deals raises your level, usually from 2 towards A, and the first there wins.",
      "闲家要在出牌中抓分。赢了就升级，一般从 2 打起，先升到 A 的获胜。"),
    picture([cards("D5"), say("5 points", "5 分")], [cards("CT"), say("10 points", "10 分")], [cards("SK"), say("10 points", "10 分")]),
  );
}

/** @param {Options} options */
function trumps({ decks = 2, colours, permanent_twos: twos, joker_bids: jokerBids = true, all_pass: allPass }) {
  const kitty = decks < 4 ? say(" The dealer then takes the kitty, and buries as many cards.", "然后庄家拿起底牌，再扣下同样多张。") : "";
  const jokers = jokerBids && (decks === 2 || decks === 3) ? say(" A pair of jokers makes no-trump.", "亮一对王打无主。") : "";
  const turning = allPass === "kitty" ? say(" If nobody declares, the kitty is turned until a card is no joker, and its suit is trump.", "没人亮就翻底，第一张不是王的牌定主。") : "";
  /** @type {Parameters<typeof ladder>} */
  const permanent = twos || decks === 4 ? [[cards("S2"), say("other 2s", "副 2")], [cards("H2"), say("main 2", "正 2")]] : [];
  return lesson(say("Trumps", "主牌"),
    say("Each deal is played at the dealer's level. Everyone may show cards of that rank, in secret: the most alike make their suit trump.",
      "每局打庄家的级数。大家各自暗亮级牌，同样的牌张数最多的定主。") + jokers + turning + kitty,
    say("Jokers and all level cards are trumps too. At level 7, with hearts as trump:", "王和所有级牌也都是主。比如打 7、红桃为主："),
    ladder(
      [cards("SA"), say("side suits", "副牌")],
      [cards("H3 HA"), say("hearts", "红桃")],
      ...permanent,
      [cards("S7"), say("other 7s", "副 7")],
      [cards("H7"), say("main 7", "正 7")],
      [cards("BJ RJ"), say("jokers", "小王、大王")],
    ),
    permanent.length > 0 && say("Here every 2 is a trump as well, just below the level cards.", "本桌 2 是常主，比级牌小。"),
    colours && say("With two colours, red is one suit and black another, so two cards of a rank and colour are a pair.", "红黑两色时，红色算一门、黑色算一门，同色同点就是对子。"),
  );
}

function takingTheKitty() {
  return lesson(say("Taking the kitty", "炒地皮"),
    say("After each burial the others answer in secret. Two cards or more that beat the standing declaration change trump, and their holder takes the kitty and buries again. The dealer stays the same, and the last burial is scored.",
      "每次扣完底，其他各家暗中决定炒不炒。亮出两张以上、比现在更大的牌就能改主，并拿起底牌重新扣。庄家不变，抠底算最后一次扣的牌。"),
    ladder([cards("H7"), say("declared", "亮主")], [cards("S7 S7"), say("takes the kitty", "炒地皮")]),
  );
}

/** @param {boolean} pairs @param {Options} options */
function leading(pairs, { throws = true, throw_penalty: penalty = 0 }) {
  /** @type {Parameters<typeof picture>} */
  const shapes = [[cards("SQ SQ"), say("pair", "对子")], [cards("C9 C9 C8 C8"), say("tractor: adjacent pairs", "拖拉机：相连的对子")]];
  if (!throws) {
    return lesson(say("Leading", "首家出牌"),
      picture([cards("DA"), say("single", "单张")], ...(pairs ? shapes : [])),
      say("Lead one card, one group of identical cards, or one run of groups. This table has no throws.", "首家一次只能出一手：单张、几张一样的牌，或者相连的几组。本桌不许甩牌。"),
    );
  }
  return lesson(say("Leading", "首家出牌"),
    picture([cards("DA"), say("single", "单张")], ...(pairs ? shapes : []), [cards("SA SK"), say("throw", "甩牌")]),
    say("Lead cards of one suit. A throw is several parts at once. It fails if another hand could beat a part in that suit, and you must then play that part alone.",
      "首家只能出同一门花色。几手牌一起出叫甩牌；只要别人这门牌里有压得住其中一手的，就算失败，只能出被压的那一手。"),
    penalty > 0 && say(`Each failed throw costs its side ${penalty} points.`, `每甩错一次，罚本方 ${penalty} 分。`),
  );
}

/** @param {boolean} pairs @param {Options} options */
function following(pairs, { protect_groups: protectsTriples }) {
  const [led, higher, ruff] = pairs ? ["S9 S9", "SQ SQ", "H3 H3"] : ["S9", "SQ", "H3"];
  return lesson(say("Following", "跟牌"),
    say("Play as many cards as were led, in that suit while you have it.", "首家出几张就跟几张，有这门花色必须跟。") +
      (pairs ? say(" Match the shape if you can: a pair to a pair, a tractor to a tractor. Only the same shape can win.", "有对跟对，有拖拉机跟拖拉机；牌型相同才能比大小。") : ""),
    protectsTriples && say("A triple need not be split to answer pairs.", "首家出对子时，三同张不必拆。"),
    ladder([cards(led), say("led", "首家")], [cards(higher), say("higher", "更大")], [cards(ruff), say("trumps, if out of spades", "没有黑桃，用主毙")]),
    say("The highest takes the trick's points, and leads. Hint suggests a move whenever it is your turn.", "最大的一家收下这一轮的分，接着先出。轮到你时，点“提示”可以看建议。"),
  );
}

/** @param {Options} options */
function scoring({ decks = 2, step: chosen, kitty_multiplier: multiplier, jack_hook: hook }) {
  const step = chosen ?? 20 * decks;
  const usual = chosen ? "" : say(" (40 for each deck)", "（每副牌 40 分）");
  const times = multiplier === "flat" ? say("always twice.", "一律 2 倍。")
    : say("twice for a single, four times for a pair, and more for bigger shapes.", "单张 2 倍，对子 4 倍，牌型越大倍数越高。");
  const taking = decks === 4 ? say("take the deal and rise 1", "上台并升 1 级") : say("take the deal", "上台");
  return lesson(say("Scoring", "算分"),
    say(`With ${2 * step} points${usual} the attackers ${taking}, and each further ${step} is a level. Otherwise the dealer's side rises: 1 level, 2 if the attackers have under ${step}, and 3 if they have none.`,
      `闲家满 ${2 * step} 分${usual}${taking}，每多 ${step} 分升一级。否则庄家一方升 1 级；闲家不到 ${step} 分（小光）升 2 级，没有得分（大光）升 3 级。`),
    decks < 4
      ? say("If the attackers win the last trick they add the kitty's points: ", "闲家赢了最后一轮就是抠底，底牌的分加给闲家：") + times
      : say("Points that the losing side plays to the last trick count against it again, once for each card led.", "最后一轮输的一方出的分还要再罚，首家出几张就罚几倍。"),
    hook && say("Jack hook: at level J, attackers who take the deal and win the last trick with nothing but jacks send the dealer's side down to 2.",
      "勾到底：打 J 时，闲家上台并且全用 J 赢下最后一轮，庄家一方降回 2。"),
    say("A must-play level cannot be skipped, and is left only by winning on the dealer's side.", "必打的级数不能跳过，要在庄家一方赢了才能过。"),
  );
}

/** @param {Options} options */
function findingFriends({ skip_own_copies: skipsOwn }) {
  return lesson(say("Finding friends", "找朋友"),
    say("Three to eight play, each at their own level. After burying, the dealer calls cards, such as “the 2nd ace of clubs”. Whoever plays that copy joins the dealer, with their points. With three, the dealer plays alone.",
      "三到八人，各打各的级数。庄家扣底后叫牌，比如“第 2 张梅花 A”，谁打出这一张，谁就带着自己的分加入庄家一方。三个人时庄家一打二。"),
    picture([cards("CA"), say("1st played: nothing", "第 1 张：没事")], [cards("CA"), say("2nd played: a friend", "第 2 张：成为朋友")]),
    skipsOwn && say("Copies that the dealer's side plays are not counted.", "庄家一方自己出的不算在第几张里。"),
    say("A smaller side rises faster: 2 against 3 share a weight of 3, so the dealer rises twice as far as the friend.", "人少的一方升得快：2 打 3 时共有 3 份级差权，庄家 2 份，朋友 1 份，按份数成倍升级。"),
    say("Levels that a must-play level keeps you from using spill: offer them to another winner, or lower a loser by that many.", "被必打挡住而用不上的级数叫盈爆：可以送给另一位赢家，或者让一位输家降级。"),
  );
}
