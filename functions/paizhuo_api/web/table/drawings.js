// Each game's drawing code, fetched when one of its tables is first shown.

import { loadStyle } from "../app/dom.js";
import { plate, ring } from "./seats.js";

/** @import { Drawing, Guide } from "./types" */

/** `style` is a file in styles/. @type {Map<string, {style: string, load: () => Promise<Drawing>, guide: () => Promise<Guide>}>} */
const DRAWINGS = new Map(Object.entries({
  shengji: { style: "cards", load: () => import("../shengji/table.js"), guide: () => import("../shengji/guide.js") },
  wushik: { style: "cards", load: () => import("../wushik/table.js"), guide: () => import("../wushik/guide.js") },
  lanzhou: { style: "tiles", load: () => import("../lanzhou/table.js"), guide: () => import("../lanzhou/guide.js") },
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
  const known = DRAWINGS.get(game);
  return known ? (await Promise.all([known.load(), loadStyle(known.style)]))[0] : UNKNOWN_GAME;
}

/** @param {string} game */
export async function loadGuide(game) {
  const known = DRAWINGS.get(game);
  return known && (await Promise.all([known.guide(), loadStyle(known.style)]))[0];
}
