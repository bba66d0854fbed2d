// How the page presents each game. Its drawing code is named in table/drawings.js.

import { h } from "./dom.js";
import { say } from "./words.js";

const OPPOSITE = say("Partners sit opposite", "对面是队友");

/**
 * `emblem` is the faces of a few cards or tiles.
 * @type {Map<string, {name: string, emblem: string[],
 *   partners?: (options: import("../api/types").Options) => string | false}>}
 */
export const GAMES = new Map(Object.entries({
  shengji: {
    name: say("Shengji", "升级"),
    emblem: ["2", "2", "A"],
    partners: (/** @type {{friends?: boolean, players?: number}} */ { friends, players }) =>
      !friends && (players === 4 ? OPPOSITE : say("Alternate seats are partners", "隔座是队友")),
  },
  wushik: {
    name: say("Wushik", "五十K"),
    emblem: ["5", "10", "K"],
    partners: () => OPPOSITE,
  },
  lanzhou: {
    name: say("Lanzhou mahjong", "兰州麻将"),
    emblem: ["發", "中"],
  },
}));

/** @param {string} id */
export function gameName(id) {
  return GAMES.get(id)?.name ?? id;
}

/** @param {string} id */
export function emblem(id) {
  const faces = GAMES.get(id)?.emblem ?? [];
  return h("span.emblem", { "data-game": id, "aria-hidden": true }, faces.map((face) => h("i", {}, face)));
}

/** @param {string} chosen @param {(id: string) => unknown} choose */
export function gameChooser(chosen, choose, ids = [...GAMES.keys()]) {
  return h("div.games", { role: "group", "aria-label": say("Game", "玩法") }, ids.map((id) =>
    h("button.game", { type: "button", "aria-pressed": id === chosen, onclick: () => choose(id) }, emblem(id), gameName(id))));
}
