// Moving through a deal: by a move, by a trick, by the slider or by the keyboard.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";

/** A browser limits how often a page may change its address. */
const ADDRESS_DELAY_MS = 300;

export class Stepper {
  #timer = 0;

  /**
   * The frame on show is kept at the end of the address, so that a reload comes back to it.
   * @param {{address: string, at: number, last: number, stops: number[], round: string}} deal
   * @param {() => void} changed @param {AbortSignal} signal
   */
  constructor({ address, at, last, stops, round }, changed, signal) {
    this.address = address;
    this.last = last;
    this.at = Math.min(at, last);
    this.stops = [0, ...stops, last];
    this.round = round;
    this.changed = changed;
    window.addEventListener("keydown", (event) => this.#onKey(event), { signal });
    signal.addEventListener("abort", () => clearTimeout(this.#timer));
  }

  get #roundBack() {
    return this.stops.filter((stop) => stop < this.at).pop() ?? 0;
  }

  get #roundOn() {
    return this.stops.find((stop) => stop > this.at) ?? this.last;
  }

  /** @param {number} frame */
  go(frame) {
    this.at = Math.max(0, Math.min(frame, this.last));
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => location.hash.startsWith(this.address) && history.replaceState(null, "", `${this.address}/${this.at}`), ADDRESS_DELAY_MS);
    this.changed();
  }

  controls() {
    const { at, last, round } = this;
    /** @param {string} selector @param {string} text @param {string} label @param {number} to */
    const step = (selector, text, label, to) => h(selector, {
      "aria-label": label,
      "aria-disabled": to === at || to < 0 || to > last,
      onclick: () => this.go(to),
    }, text);
    const roundName = round.toLowerCase();
    return [
      h("div.inline.slider", {},
        h("input", {
          type: "range", min: 0, max: last, value: at,
          "aria-label": say("Move", "第几步"),
          oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => this.go(target.valueAsNumber),
        }),
        h("small", {}, `${at}/${last}`),
      ),
      h("div.buttons.steps", {},
        step("button.button", say(`« ${round}`, `« 上一${round}`), say(`Previous ${roundName}`, `上一${round}`), this.#roundBack),
        step("button.button", say("‹ Back", "‹ 上一步"), say("Back", "上一步"), at - 1),
        step("button.button.primary", say("Next ›", "下一步 ›"), say("Next", "下一步"), at + 1),
        step("button.button", say(`${round} »`, `下一${round} »`), say(`Next ${roundName}`, `下一${round}`), this.#roundOn),
      ),
    ];
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const { at, last } = this;
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, PageUp: this.#roundBack, PageDown: this.#roundOn, Home: 0, End: last }[event.key];
    if (to === undefined || event.altKey || event.metaKey || event.ctrlKey || document.querySelector("dialog[open]")) return;
    event.preventDefault();
    this.go(to);
  }
}
