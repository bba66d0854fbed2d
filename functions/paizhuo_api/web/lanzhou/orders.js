// The standing orders that only mahjong has.

import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { sheet } from "../app/overlays.js";
import { counted, say } from "../app/words.js";
import { ALL_TILES, tile, tiles } from "../pieces/tiles.js";

/** @import { Orders, Table } from "../api/types" */
/** @typedef {(changes: Partial<Orders>) => void} Change */

const CLAIMING = say("Claim without asking", "自动碰杠");

/** @param {Orders} orders @param {Change} change @param {Table} table */
export function orders({ win, keep_stakes: keepStakes, claims }, change, table) {
  const choose = () => chooseClaims(claims ?? [], change, table);
  return [
    toggle(say("Take every win", "能胡就胡"), null, win, (on) => change({ win: on })),
    toggle(say("Raise no stakes", "不再加注"), null, keepStakes, (on) => change({ keep_stakes: on })),
    toggle(CLAIMING, say("Pung or kong the tiles that you choose, and pass the rest.", "选中的牌自动碰或杠，其余一律过。"),
      claims !== null, (on) => (on ? choose() : change({ claims: null }))),
    claims && h("div.inline", {}, h("p.note", {}, inForce(claims)), h("button.button", { onclick: choose }, say("Change", "修改"))),
  ];
}

/** The order outlasts the hand that it was given for, so it stays in sight. @param {Orders} orders */
export function reminder({ claims }) {
  return claims && inForce(claims);
}

/** @param {string[]} claims */
function inForce(claims) {
  if (claims.length === 0) return say("Every pung and kong is passed for you", "自动碰杠：一律不碰不杠");
  return [say("Claiming ", "自动碰杠 "), tiles(claims), say(" and passing the rest", " 其余一律过")];
}

/** Nothing is sent until the choice is confirmed, since the order passes every tile that it lacks. @param {string[]} chosen @param {Change} change @param {Table} table */
function chooseClaims(chosen, change, table) {
  const { body, close } = sheet(CLAIMING);
  const hand = table.state.hand ?? [];

  /** @param {string[]} claims */
  function draw(claims) {
    const choice = (/** @type {string} */ code) => h("button", {
      "aria-pressed": claims.includes(code),
      onclick: () => draw(ALL_TILES.filter((each) => claims.includes(each) !== (each === code))),
    }, tile(code));
    const label = claims.length
      ? say(`Claim ${counted(claims.length, "tile")}, pass the rest`, `碰杠这 ${claims.length} 种，其余都过`)
      : say("Pass every pung and kong", "一律不碰不杠");
    update(body,
      hand.length > 0 && h("p", {}, tiles(hand)),
      h("div.tile-picker", { role: "group", "aria-label": say("Tiles to claim", "要碰杠的牌") }, ALL_TILES.map(choice)),
      h("p.note", {}, say("This holds in later deals too, until you switch it off. It never passes a win.", "关掉之前，以后每局都照此办理；能胡的牌不会被过掉。")),
      h("div.buttons", {},
        h("button.button.primary", { "data-key": "confirm", onclick: () => (close(), change({ claims })) }, label)),
    );
  }

  draw(chosen);
}
