// How to play Lanzhou mahjong.

import { say } from "../app/words.js";
import { lesson, picture } from "../pieces/lessons.js";
import { tiles } from "../pieces/tiles.js";
import { CHICK, throwableTiles } from "./words.js";

/** @param {string} codes */
const set = (codes) => tiles(codes.split(" "));

/** @param {import("../api/types").Options} [options] */
export function lessons({ stakes = true, throw_dragons: dragons = true, seven_pairs: sevenPairs, wild_chick: wildChick, base = 1 } = {}) {
  const throwable = throwableTiles(dragons);
  return [
    lesson(say("The aim", "目标"),
      say("Each plays alone. In turn, draw a tile and discard one, until your hand is sets and one pair.", "四人各自为战。轮流摸一张、打一张，把手牌凑成几副牌加一对将。") +
        (sevenPairs ? say(" Seven pairs win here too.", "本桌七对也能胡。") : ""),
      picture([set("2m 3m 4m"), say("a sequence is a set", "顺子是一副")], [set("7p 7p 7p"), say("so are three alike", "刻子是一副")], [set("5s 5s"), say("the pair", "一对将")]),
    ),
    wildChick && lesson(say("The wild chick", "小鸡满天飞"),
      say("The chick, the 1 of bamboo, may stand for any tile in a winning hand. So every ready hand waits on it too, and discarding one gives a win to anyone who has declared.",
        "胡牌时小鸡（一条）可以当任何牌。所以听牌的人都能胡小鸡，有人报听后再打小鸡就会点炮。"),
      picture([tiles(["3p", CHICK, "5p"], CHICK), say("a sequence", "当四筒，是顺子")], [tiles(["7z", CHICK], CHICK), say("the pair", "当红中，是一对将")]),
      say("In a pung, a kong or a throw it is only itself.", "碰、杠、甩的时候，它只是一条。"),
    ),
    lesson(say("Throwing", "甩牌"),
      say(`Before play you may lay out 3, 6 or 9 of your ${throwable}, in any mix. Each three is a finished set, so you have fewer to make.`,
        `开打之前，可以把${throwable}任意搭配甩出 3、6 或 9 张。每三张算凑好的一副，剩下的牌更容易胡。`),
      picture([set("1m 9p 1z"), say("counts as a set", "算一副")]),
    ),
    lesson(say("Pung and kong", "碰和杠"),
      say("You may take anyone's discard to make three or four alike, but never for a sequence. A kong is paid at once, and draws a replacement.",
        "别人打的牌可以碰、可以杠，但不能吃。杠当场算分，再补摸一张。"),
      picture(
        [set("3s 3s 3s"), say("pung", "碰")],
        [set("8m 8m 8m 8m"), say(`kong: ${base} from the discarder`, `明杠：点杠的付 ${base}`)],
        [tiles([null, "6p", "6p", null]), say(`concealed: ${2 * base} from each`, `暗杠：每家付 ${2 * base}`)],
      ),
    ),
    lesson(say("Declare, then win", "先报听，再胡牌"),
      say("Only a declared hand can win. When a discard would leave you one tile short, it has a star: choose it and tap Declare. Your hand is then locked and plays itself, and nobody can win on your later discards.",
        "报听之后才能胡。打哪张能听牌，那张就带一颗星：选中它，点“报听”。之后不能换牌，摸打自动进行，再打出的牌也不会点炮。"),
      picture([set("2m 3m 4m 5s 5s 6p 7p"), say("with two sets thrown…", "甩过两副，手里是")], [set("5p 8p"), say("…waits on these", "听这两张")]),
      say("Play goes on after a win until the wall is empty, so you can win again and again.", "胡了还接着打，直到牌墙摸完（包扣到底），可以胡很多次。"),
    ),
    lesson(say("Scoring", "算分"),
      say(`A discarder pays ${base} for your win. If you draw the tile yourself, all three pay ${2 * base}, or ${4 * base} after a kong. The dealer stays after winning first, or if nobody wins.`,
        `点炮的人付 ${base}；自摸每家付 ${2 * base}，杠上开花每家付 ${4 * base}。庄家先胡或者荒庄，就连庄。`),
      stakes && say(`Stakes are chosen before you see your tiles, and are added to every win that you pay or are paid. Run adds ${4 * base} with everyone. Zhan adds ${2 * base} with the dealer, and so does each lao, once the dealer has stayed. Each stay adds ${2 * base} more. If nobody wins, the others pay the dealer those stakes, without the stays.`,
        `看牌之前可以下注，之后每次胡牌，不论输赢都加上：跑，对三家加 ${4 * base}；占，对庄家加 ${2 * base}；连庄后可以烙，每次对庄家再加 ${2 * base}。每连庄一次，与庄家之间还要加 ${2 * base}（步步高）。荒庄时闲家把注付给庄家，不算步步高。`),
    ),
  ];
}
