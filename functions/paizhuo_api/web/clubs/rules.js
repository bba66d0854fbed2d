// A club's house rules for a game: in words, and as a form.

import { chips, toggle } from "../app/controls.js";
import { h } from "../app/dom.js";
import { OptionsForm } from "../app/options-form.js";
import { knownGame, optionsInWords, optionsToSend } from "../app/options.js";
import { duration, say } from "../app/words.js";
import { quickPlayOrders, quickPlaySwitch } from "../table/quick-play.js";

/** @import { Club, Rules } from "./types" */

const A_DAY = 24 * 3600;
const TURN_SECONDS = [60, 600, 3600, A_DAY, 3 * A_DAY];

/** A copy, for a form to change. @param {Club} club @param {string} game @returns {Rules} */
export function rulesOf(club, game) {
  const { chosen = {}, clock = null, quick_play = false, hints = true } = club.rules[game] ?? {};
  return { options: { ...chosen }, clock, quick_play, hints };
}

/** The clock, and whatever else is not as usual. @param {string} game @param {Rules} rules */
export function summaryOf(game, { options, clock, quick_play: quickPlay, hints }) {
  const turn = duration(clock?.turn_seconds ?? A_DAY, "short");
  const parts = [...optionsInWords(game, options), say(`${turn} a move`, `每步 ${turn}`), quickPlay && say("quick play", "全桌省心"), !hints && say("no hints", "无提示")];
  return parts.filter(Boolean).join(" · ");
}

/** @param {string} game @param {Rules} rules @param {Rules} [overruled] the club's, for a table of its own @returns {Rules} */
export function rulesToSend(game, rules, overruled) {
  const entry = knownGame(game);
  return { ...rules, options: entry ? optionsToSend(entry, rules.options, overruled?.options) : {} };
}

/** Gives what draws a form, which changes `rules` in place. @param {string} game @param {Rules} rules @param {() => void} redraw */
export function rulesForm(game, rules, redraw) {
  const entry = knownGame(game);
  const options = entry && new OptionsForm(entry, rules.options, redraw);
  const turn = () => rules.clock?.turn_seconds ?? A_DAY;
  const change = (/** @type {Partial<Rules>} */ changes) => (Object.assign(rules, changes), redraw());
  return () => [
    options?.draw(),
    h("div.panel", {},
      chips(
        say("Time for a move", "每步限时"),
        [...new Set([...TURN_SECONDS, turn()])].sort((a, b) => a - b).map((seconds) => [seconds, duration(seconds, "short")]),
        (seconds) => seconds === turn(),
        (seconds) => change({ clock: { bank_seconds: 0, ...rules.clock, turn_seconds: seconds } }),
      ),
      quickPlaySwitch(game, quickPlayOrders(rules.quick_play), ({ easy }) => change({ quick_play: easy }), {
        label: say("Quick play for everyone", "全桌省心"),
        note: say("Each can turn it off. A move that hardly matters is made for them when:", "各人可以自己关。这几种情况自动出，大家都少等："),
      }),
      toggle(say("Hints", "允许提示"), null, rules.hints, (hints) => change({ hints })),
    ),
  ];
}
