// Lanzhou mahjong in a replay.

import { h } from "../app/dom.js";
import { listed, say } from "../app/words.js";
import { tile, tiles } from "../pieces/tiles.js";
import { ITEMS } from "./words.js";

/** @typedef {import("../replay/types").Frame<import("./types").State>} Frame */

export const ECHOES = ["discarded"];
export const ROUND = say("Round", "巡");

const DISCARDS_A_ROUND = 4;

/** A tile that has just been drawn stands apart, on the right. @param {Frame} frame @param {number} seat */
export function openHand({ hands, events, state: { wild } }, seat) {
  const drawn = events.flatMap((event) => (event.type === "drew" && event.seat === seat ? [event.tile] : [])).pop() ?? "";
  const at = hands[seat].indexOf(drawn);
  return h("div.open-tiles", {}, tiles(hands[seat].filter((_, each) => each !== at), wild), at >= 0 && tile(drawn, { alike: true, wild: drawn === wild }));
}

/** @param {import("../api/types").Api["LanzhouAction"]} action */
export function wording(action) {
  switch (action.type) {
    case "stake": {
      const taken = listed(/** @type {const} */ (["run", "zhan", "lao"]).filter((name) => action[name]).map((name) => ITEMS[name]));
      return { did: say("staked", taken ? "下注" : "不下注"), would: say("stake", taken ? "下注" : "不下注"), what: taken || say("nothing", "") };
    }
    case "throw": {
      const any = action.tiles.length > 0;
      return { did: say("threw", any ? "甩" : "不甩"), would: say("throw", any ? "甩" : "不甩"), what: any ? tiles(action.tiles) : say("none", "") };
    }
    case "discard":
      return action.ready
        ? { did: say("declared, discarding", "报听，打"), would: say("declare, discarding", "报听，打"), what: tile(action.tile) }
        : { did: say("discarded", "打"), would: say("discard", "打"), what: tile(action.tile) };
    case "kong": return { did: say("called kong on", "要杠"), would: say("kong", "杠"), what: tile(action.tile) };
    case "pung": return { did: say("called pung", "要碰"), would: say("pung", "碰") };
    case "win": return { did: say("called a win", "要胡"), would: say("take the win", "胡") };
    default: return { did: say("let the tile go by", "过"), would: say("let the tile go by", "过") };
  }
}

/** The start of play, and then every fourth discard. @param {Frame[]} frames */
export function stops(frames) {
  const discards = frames.flatMap(({ move }, at) => (move?.action.type === "discard" ? [at] : []));
  return [discards[0] - 1, ...discards.filter((_, count) => (count + 1) % DISCARDS_A_ROUND === 0)];
}
