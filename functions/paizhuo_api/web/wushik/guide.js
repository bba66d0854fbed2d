// How to play Wushik.

import { say } from "../app/words.js";
import { fan } from "../pieces/cards.js";
import { ladder, lesson, picture } from "../pieces/lessons.js";
import { FOUR_JOKERS, KINDS } from "./words.js";

/** @param {string} codes */
const cards = (codes) => fan(codes.split(" "));

/** @param {import("../api/types").Options} [options] */
export function lessons({ room, min_pair_run: pairs = 2, jokers, straights, lead_after_out: heir } = {}) {
  /** @type {(codes: string, caption: string, isPlayed: unknown) => [import("../app/dom.js").Child, string][]} */
  const lotIf = (codes, caption, isPlayed) => (isPlayed ? [[cards(codes), caption]] : []);
  return [
    lesson(say("The aim", "目标"),
      say("Partners sit opposite. Win tricks that hold point cards, and get rid of your hand. The team with more points wins.",
        "对面是队友。一边抓分，一边尽快把牌出完，分多的一队获胜。"),
      picture([cards("D5"), say("5 points", "5 分")], [cards("CT"), say("10 points", "10 分")], [cards("SK"), say("10 points", "10 分")]),
    ),
    lesson(say("What to play", "牌型"),
      jokers
        ? say("3 is lowest, then up to K, A and 2, and then the small and the big joker. Only two of the same joker are a pair.", "3 最小，往上到 K、A、2，再往上是小王、大王。两张相同的王才算一对。")
        : say("3 is lowest, then up to K and A, and 2 is highest.", "3 最小，往上到 K、A，2 最大。"),
      straights
        ? say("A straight is five or more in a row. There are no kickers, and straights and runs stop at A.", "顺子至少五张。不能带牌；顺子、连对和飞机最多连到 A。")
        : say("There are no straights or kickers, and a run cannot hold a 2.", "没有顺子，不能带牌；连对和飞机不能连 2。"),
      picture(
        [cards("S9"), KINDS.single],
        [cards("HJ CJ"), KINDS.pair],
        [cards("S4 H4 D4"), KINDS.triple],
        ...lotIf("S3 H4 D5 C6 S7", KINDS.straight, straights),
        [cards(pairs > 2 ? "S6 H6 C7 D7 S8 D8" : "S6 H6 C7 D7"), KINDS.pair_run],
        [cards("S8 H8 D8 S9 C9 D9"), KINDS.triple_run],
      ),
    ),
    lesson(say("A trick", "一轮怎么打"),
      say("In turn, beat the last play with a higher one of the same kind and length, or pass. You may come in again after passing. When all the others pass, the last to play takes the points and leads.",
        "轮流出同样牌型、同样张数而更大的牌，或者不出；这次不出，下次还可以出。其他人都不出时，最后出牌的人收下桌上的分，接着先出。"),
      heir === "next"
        ? say("If that player has no cards left, the next who has any leads.", "收分的人已经出完时，由下一个还有牌的人接风。")
        : say("If that player has no cards left, their partner leads.", "收分的人已经出完时，由对家接风。"),
      say("These beat any ordinary play:", "下面这些能压任何普通牌型："),
      ladder([cards("S5 HT DK"), KINDS.mixed_510k], [cards("H5 HT HK"), KINDS.pure_510k], [cards("S3 H3 C3 D3"), KINDS.bomb], ...lotIf("BJ BJ RJ RJ", FOUR_JOKERS, jokers)),
      say("Pure 510Ks rank ♦ < ♣ < ♥ < ♠. A bomb is four or more of a rank, and a longer one is higher.", "正五十K按 ♦ < ♣ < ♥ < ♠ 比大小。炸弹是四张以上同点的牌，张数多的大。") +
        (jokers ? say(" All four jokers beat every bomb, but earn no bonus.", "四个王比什么炸弹都大，但没有彩头。") : ""),
    ),
    lesson(say("Scoring", "算分"),
      say("The deal ends when both of a team are out. The first out gains 20. Whoever still holds cards loses 20, and the points in them.",
        "一队两人都出完，本局结束。头游加 20 分；没出完的扣 20 分，手里的分也要扣。"),
      picture([cards("S7 H7 C7 D7 S7"), say("Taking a trick with a bomb of 5, 6, 7 or 8 earns 1, 2, 4 or 8 bonuses", "用 5、6、7、8 张的炸弹收下一轮，得 1、2、4、8 个彩头")]),
      room !== "1000" && say("In the one-deal room the winners score 1, and 1 more for each full 50 points of margin. Each bonus scores 1 for its team and costs the other 1, so bonuses can outweigh a win. All is times the base.",
        "单局场：获胜得 1，分差每满 50 再得 1；每个彩头本队得 1、对方扣 1，所以彩头多了，输牌也能赢分。最后都乘以底分。"),
      room !== "single" && say("In the 1000-point room deals go on until a team has 1000 in all. It scores 20 times the base, and bonuses do not count.",
        "千分场：打到有一队累计满 1000 分，获胜得 20 倍底分，彩头不计分。"),
    ),
  ];
}
