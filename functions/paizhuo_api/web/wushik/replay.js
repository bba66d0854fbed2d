// Wushik in a replay.

import { say } from "../app/words.js";
import { inline } from "../pieces/cards.js";
import { corners, framesWith } from "../pieces/open-cards.js";

/** @import { Frame } from "../replay/types" */

export const ECHOES = ["played", "passed"];
export const ROUND = say("Trick", "轮");

/** @param {Frame} frame @param {number} seat */
export function openHand({ hands }, seat) {
  return corners([...hands[seat]].reverse(), hands[seat].filter((card) => "5TK".includes(card[1])));
}

/** @param {import("../api/types").Api["WushikAction"]} action */
export function wording(action) {
  return action.type === "play"
    ? { did: say("played", "出"), would: say("play", "出"), what: inline(action.cards) }
    : { did: say("passed", "不出"), would: say("pass", "不出") };
}

/** @param {Frame[]} frames */
export function stops(frames) {
  return framesWith(frames, ["trick_taken"]);
}
