// Shengji in a replay.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { inline } from "../pieces/cards.js";
import { corners, framesWith } from "../pieces/open-cards.js";
import { whom } from "../table/seats.js";
import { callName } from "./words.js";

/** @typedef {import("../replay/types").Frame<import("./types").State>} Frame */

export const ECHOES = ["cards_played", "kitty_buried", "friends_called"];
export const ROUND = say("Trick", "轮");

/** @param {Frame} frame @param {number} seat */
export function openHand({ hands, state }, seat) {
  return corners(hands[seat], trumps(state));
}

/** While it is being buried, the kitty is in a hand. @param {Frame} frame */
export function alsoOpen({ state }) {
  const { kitty = [], phase } = state;
  return kitty.length > 0 && phase !== "bury" && h("div.also-open", {}, h("small", {}, say("Kitty", "底牌")), corners(kitty, trumps(state)));
}

/** @param {import("../api/types").Api["ShengjiAction"]} action @param {import("../api/types").Table} table */
export function wording(action, table) {
  switch (action.type) {
    case "play": return { did: say("played", "出"), would: say("play", "出"), what: inline(action.cards) };
    case "declare": return { did: say("showed", "亮"), would: say("show", "亮"), what: inline(action.cards) };
    case "bury": return { did: say("buried", "扣"), would: say("bury", "扣"), what: inline(action.cards) };
    case "call": return { did: say("called", "叫"), would: say("call", "叫"), what: action.friends.map((call) => [callName(call), " "]) };
    case "spill": return { did: say("spilled levels to", "把级数给"), would: say("spill levels to", "把级数给"), what: whom(table, action.to) };
    case "accept": return { did: say("accepted", "收下"), would: say("accept", "收下") };
    default: return { did: say("passed", "过"), would: say("pass", "过") };
  }
}

/** @param {Frame[]} frames */
export function stops(frames) {
  return framesWith(frames, ["trump_settled", "kitty_stolen", "kitty_buried", "trick_won"]);
}

/** @param {import("./types").State} state */
function trumps({ suits = [] }) {
  return suits.find(({ suit }) => suit === "trump")?.cards ?? [];
}
