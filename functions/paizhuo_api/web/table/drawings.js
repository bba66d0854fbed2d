// Each game's drawing code, fetched when one of its tables is first shown.

import { plate, ring } from "./seats.js";

/** @import { Drawing, Guide } from "./types" */

/** @type {Map<string, {load: () => Promise<Drawing>, guide: () => Promise<Guide>}>} */
const DRAWINGS = new Map(Object.entries({
  shengji: { load: () => import("../shengji/table.js"), guide: () => import("../shengji/guide.js") },
  wushik: { load: () => import("../wushik/table.js"), guide: () => import("../wushik/guide.js") },
  lanzhou: { load: () => import("../lanzhou/table.js"), guide: () => import("../lanzhou/guide.js") },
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
  return DRAWINGS.get(game)?.load() ?? UNKNOWN_GAME;
}

/** @param {string} game */
export async function loadGuide(game) {
  return DRAWINGS.get(game)?.guide();
}
