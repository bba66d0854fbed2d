// Each game's drawing code, fetched when one of its tables is first shown.

import { plate, ring } from "./seats.js";

/** @import { Drawing } from "./types" */

/** @type {Map<string, () => Promise<Drawing>>} */
const DRAWINGS = new Map(Object.entries({
  shengji: () => import("../shengji/table.js"),
  wushik: () => import("../wushik/table.js"),
  lanzhou: () => import("../lanzhou/table.js"),
}));

/** For a game that is newer than this page: seats, and nothing more. @type {Drawing} */
const UNKNOWN_GAME = {
  facts: () => null,
  felt: ({ table }) => ring(table, (seat) => plate(table, seat)),
  hand: () => null,
  question: () => null,
  picksFor: () => [],
  describe: () => null,
  scoring: () => null,
};

/** @param {string} game */
export async function loadDrawing(game) {
  return DRAWINGS.get(game)?.() ?? UNKNOWN_GAME;
}
