// Mahjong tiles and dice.

import { h, svg } from "../app/dom.js";
import { say } from "../app/words.js";
import { sprite } from "./sprites.js";
import { face } from "./tile-faces.js";

const HONOURS = say(
  ["east", "south", "west", "north", "white dragon", "green dragon", "red dragon"],
  ["东风", "南风", "西风", "北风", "白板", "发财", "红中"],
);

/** @type {Record<string, string>} */
const SUITS = { m: say("characters", "万"), p: say("dots", "筒"), s: say("bamboo", "条") };

/** By number, the spots of a die on a grid of three by three. */
const SPOTS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const ALL_TILES = [..."mpsz"].flatMap((suit) => [...(suit === "z" ? "1234567" : "123456789")].map((number) => number + suit));

/** @param {string} code */
export function tileName([number, suit]) {
  const at = Number(number) - 1;
  return suit === "z" ? HONOURS[at] : say(`${number} ${SUITS[suit]}`, "一二三四五六七八九"[at] + SUITS[suit]);
}

/** @param {string | null} code null for a tile that is face down @param {{latest?: boolean, alike?: boolean, wild?: boolean}} [marks] */
export function tile(code, marks = {}) {
  const label = code ? tileName(code) + (marks.wild ? say(", wild", "，万能牌") : "") : say("face down", "暗牌");
  return svg("svg.tile", { viewBox: "0 0 40 50", role: "img", "aria-label": label, class: { down: !code, ...marks } },
    code && sprite(`tile-${code}`, () => face(code)),
    marks.wild && svg("path.corner", { d: "M40 50H25l15-15z" }),
  );
}

/** @param {(string | null)[]} codes @param {string} [wild] the tile that stands for any other here */
export function tiles(codes, wild) {
  return h("span.tiles", {}, codes.map((code) => tile(code, { wild: code === wild })));
}

/** On Chinese dice the one and the four are red. @param {number} number */
export function die(number) {
  const fill = number === 1 || number === 4 ? "#c3261d" : "#1b3f85";
  return svg("svg.die", { viewBox: "0 0 20 20", role: "img", "aria-label": number },
    SPOTS[number].map((at) => svg("circle", { cx: 5.5 + (at % 3) * 4.5, cy: 5.5 + Math.floor(at / 3) * 4.5, r: number === 1 ? 3.6 : 1.9, fill })),
  );
}
