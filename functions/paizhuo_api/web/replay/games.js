// What each game adds to its drawing for a replay.

import { say } from "../app/words.js";

/** @import { OpenDrawing } from "./types" */

/** @type {Map<string, () => Promise<OpenDrawing>>} */
const GAMES = new Map(Object.entries({
  shengji: () => import("../shengji/replay.js"),
  wushik: () => import("../wushik/replay.js"),
  lanzhou: () => import("../lanzhou/replay.js"),
}));

/** For a game that is newer than this page. @type {OpenDrawing} */
const UNKNOWN_GAME = {
  openHand: ({ hands }, seat) => hands[seat].join(" "),
  wording: ({ type }) => ({ did: type, would: type }),
  ECHOES: [],
  ROUND: say("Round", "轮"),
  stops: () => [],
};

/** @param {string} game */
export async function loadOpenDrawing(game) {
  return GAMES.get(game)?.() ?? UNKNOWN_GAME;
}
