// Quick play (省心): the orders `easy` and `forced` under one switch, with their cases in the server's words.

import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { knownGame } from "../app/options.js";
import { reporting, sheet } from "../app/overlays.js";
import { lang, say } from "../app/words.js";

/** @import { Orders } from "../api/types" */
/** @import { Feed } from "./feed.js" */

/** With this long for a move, people are taken to be playing by turns. */
export const LONG_TURN_SECONDS = 3600;
const NAME = say("Quick play", "省心");
const NOTE = say("Nobody waits for a move that hardly matters. It is made for you when:", "没什么可想的牌替你出，大家都少等。只限这几种情况：");

/** @param {boolean} on */
export function quickPlayOrders(on) {
  return { easy: on, forced: on };
}

/**
 * @param {string} game @param {Pick<Orders, "easy" | "forced">} orders
 * @param {(changes: Pick<Orders, "easy" | "forced">) => unknown} change @param {{label: string, note: string}} [words]
 */
export function quickPlaySwitch(game, { easy, forced }, change, { label, note } = { label: NAME, note: NOTE }) {
  const cases = Object.values(knownGame(game)?.easy_cases ?? {}).map((words) => words[lang]);
  if (forced || !easy) cases.push(say("Only one move is legal.", "只有一种出法。"));
  return h("div.quick-play", {},
    toggle(label, note, easy, (on) => change(quickPlayOrders(on))),
    h("ul", {}, cases.map((words) => h("li", {}, words))),
  );
}

/** Whether to put it before a player who has not asked. @param {import("../api/types").Table} table */
export function isWorthOffering({ easy, quick_play: forAll, clock, challenge }) {
  return !challenge && (easy || forAll || clock.turn_seconds >= LONG_TURN_SECONDS);
}

/** The switch for the player's own seat. @param {Feed} feed */
export function ownQuickPlay(feed) {
  return feed.orders && quickPlaySwitch(feed.table.game, feed.orders, (changes) => reporting(feed.changeOrders(changes)));
}

/** Says whether it is on, and opens its switch. @param {Feed} feed */
export function quickPlayButton(feed) {
  function open() {
    const { body, signal } = sheet(NAME);
    const note = say("The history shows each such move, and why. Others may notice the speed.", "替你出的每一手和原因，记录里都看得到。出得快，别人可能猜到。");
    const draw = () => update(body, ownQuickPlay(feed), h("p.note", {}, note));
    draw();
    feed.watch(draw, signal);
  }
  const label = feed.table.easy ? say("Quick play: on", "省心：已开") : say("Quick play: off", "省心：未开");
  return h("button.button.hint", { "data-key": "quick play", onclick: open }, label);
}
