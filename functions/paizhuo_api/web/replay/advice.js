// "What would the expert do here?" It thinks on the server, and is asked again until it has an answer.

import { call, pause } from "../api/client.js";
import { h } from "../app/dom.js";
import { explain } from "../app/overlays.js";
import { say } from "../app/words.js";
import { sameAction } from "../table/parts.js";

/** @import { Action } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

const PAUSES_MS = [500, 700, 1000, 1500, 2000, 3000, 5000, 5000, 10_000, 10_000, 10_000, 15_000];

export class Adviser {
  /** By frame. One that is still being thought about is empty. @type {Map<number, {action?: Action, why?: string | null, trouble?: string}>} */
  #asked = new Map();

  /** @param {string} dealPath @param {() => void} changed @param {AbortSignal} signal */
  constructor(dealPath, changed, signal) {
    this.path = `${dealPath}/advice`;
    this.changed = changed;
    this.signal = signal;
  }

  /** @param {number} frame */
  button(frame) {
    const asked = this.#asked.get(frame);
    return (!asked || asked.trouble) && h("button.button.wrapping.ask", { onclick: () => this.#ask(frame) }, say("Ask the expert", "问问高手"));
  }

  /**
   * @param {number} frame @param {Action} made @param {(action: Action) => Child} would
   * @param {Child} mover who made the move, unless the viewer did: a reason speaks to them as "you"
   */
  answer(frame, made, would, mover) {
    const asked = this.#asked.get(frame);
    if (!asked) return null;
    const { action, why, trouble } = asked;
    if (trouble) return h("p.opinion.refusal", {}, trouble);
    if (!action) return h("p.opinion", {}, say("The expert is thinking, seeing only what that player saw…", "高手正在想，它只看得到这一家当时能看到的牌……"));
    return h("p.opinion", {},
      h("b", {}, sameAction(action, made) ? say("The expert would do the same", "高手也会这么打") : [say("The expert would ", "高手会"), would(action)]),
      why && h("small", {}, mover && [say("To ", "对 "), mover, say(": ", " 说：")], why),
    );
  }

  /** @param {number} frame */
  async #ask(frame) {
    this.#asked.set(frame, {});
    this.changed();
    this.#asked.set(frame, await this.#await(frame).catch((error) => ({ trouble: explain(error) })));
    this.changed();
  }

  /** @param {number} frame */
  async #await(frame) {
    for (const ms of PAUSES_MS) {
      const advice = await call("POST", this.path, { frame });
      if (advice.action) return advice;
      await pause(ms);
      if (this.signal.aborted) break;
    }
    return { trouble: say("The expert is busy. Ask again in a moment.", "高手正忙，请稍后再问。") };
  }
}
