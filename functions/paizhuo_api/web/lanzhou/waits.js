// The tiles that a hand waits on, each with how many of it the player has yet to see.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { ALL_TILES, tile, tiles } from "../pieces/tiles.js";

const COPIES = 4;
/** Only a wild tile gives a hand more waits than there is room to count one by one. */
const MOST_COUNTED = 5;
const MOST_EXCEPTIONS = 9;

/** @param {import("./types").State} state @param {string[]} waits */
export function waitsLeft({ hand = [], seats, wild }, waits) {
  const seen = [...hand, ...seats.flatMap(({ thrown, discards, won, melds }) => [
    ...thrown, ...discards, ...won, ...melds.flatMap((meld) => Array(meld.kind === "pung" ? 3 : 4).fill(meld.tile)),
  ])];
  const left = (/** @type {string[]} */ codes) => {
    const count = COPIES * codes.length - seen.filter((each) => codes.includes(each)).length;
    return h("small", {}, say(`${count} left`, `剩 ${count}`));
  };
  if (wild && waits.length > MOST_COUNTED) return h("span.wait.many", {}, allWaits(waits, wild), left(waits));
  return waits.map((code) => h("span.wait", {}, tile(code, { wild: code === wild }), left([code])));
}

/** @param {string[]} waits @param {string} [wild] */
export function allWaits(waits, wild) {
  const others = ALL_TILES.filter((code) => !waits.includes(code));
  if (others.length > MOST_EXCEPTIONS) return tiles(waits, wild);
  return others.length ? [say("any tile but ", "任何牌，除了 "), tiles(others)] : say("any tile", "任何牌");
}
