// What the player is doing at a table: selecting, asking for hints, looking back and sending moves.

import { Problem } from "../api/problems.js";
import { explain } from "../app/overlays.js";
import { sameAction } from "./parts.js";
import { keysOf, Picks } from "./picks.js";

/** @import { Action, Table, TableEvent } from "../api/types" */
/** @import { Feed } from "./feed.js" */
/** @import { Drawing, Plan, Scene } from "./types" */

const LAST_TRICK_MS = 1500;
const SLOW_MS = 1200;

export class Player {
  /** @type {Action | null} */
  suggestion = null;
  /** The bot's own choice, and why. Hint goes on to other moves, which have no reason. @type {{action: Action, why?: string | null} | null} */
  #hinted = null;
  /** Why the last move was refused, in words. */
  refusal = "";
  busy = false;
  /** Whether a move is waiting for the server. */
  moveKept = false;
  /** Whether the selection is one more play for the plan that stands. */
  extendingPlan = false;
  #withdrawingPlan = false;
  #lookingBack = false;
  #lookTimer = 0;

  /** @param {Feed} feed @param {Drawing} drawing @param {() => void} redraw */
  constructor(feed, drawing, redraw) {
    this.feed = feed;
    this.drawing = drawing;
    this.redraw = redraw;
    this.picks = new Picks(() => {
      this.suggestion = null;
      this.refusal = "";
      this.lookBack(false);
      if (this.#planIsSelected) this.withdrawPlan();
    });
    this.#startDecision();
    this.#selectPlan();
  }

  /** @returns {Scene} */
  get scene() {
    return {
      table: this.feed.table,
      picks: this.picks,
      suggestion: this.suggestion,
      lookingBack: this.#lookingBack,
      lookBack: (on) => this.lookBack(on),
      act: (action) => this.send(() => this.#move(action)),
    };
  }

  /** Keeps up with a change to the table. @param {Table} before @param {TableEvent[]} news */
  follow(before, news) {
    const { decision, deal, state } = this.feed.table;
    const decisionChanged = before.decision?.id !== decision?.id;
    // What was selected while waiting is kept, unless the hand itself has changed.
    if ((decisionChanged && before.decision) || before.deal !== deal || String(before.state?.hand) !== String(state?.hand)) {
      this.picks.reset();
    }
    if (this.extendingPlan && (decision || !this.feed.orders?.plan)) {
      this.extendingPlan = false;
      this.picks.reset();
    }
    if (decisionChanged) this.#startDecision();
    this.#selectPlan();
    // Bots answer at once, so a trick could otherwise be gone before the player saw how it ended.
    if (before.deal === deal && news.some(({ type }) => type === this.drawing.TRICK_END)) {
      clearTimeout(this.#lookTimer);
      this.#lookingBack = true;
      this.#lookTimer = setTimeout(() => this.lookBack(false), LAST_TRICK_MS);
    }
  }

  /** @param {boolean} on */
  lookBack(on) {
    clearTimeout(this.#lookTimer);
    this.#lookingBack = on;
    this.redraw();
  }

  /** Puts back whatever the player has selected. A stray tap on the felt is not to undo a plan or a kept move. */
  clearPicks() {
    const { decision } = this.feed.table;
    if (this.busy || this.#planIsSelected) return;
    this.picks.choose((decision && this.drawing.picksAtFirst?.(decision)) || []);
  }

  /** The bot's choice first, and then any others that the decision lists. */
  hint() {
    const { suggestion, feed } = this;
    const others = (suggestion && this.drawing.alternatives?.(feed.table.decision)) || [];
    const next = others[(others.findIndex((each) => suggestion && sameAction(each, suggestion)) + 1) % others.length];
    return this.send(async () => {
      const answer = next ? { decision: feed.table.decision?.id, action: next } : await feed.hint();
      if (answer.decision !== feed.table.decision?.id) return feed.reload();
      this.picks.choose(this.drawing.picksFor(answer.action));
      this.suggestion = answer.action;
      if (!next) this.#hinted = answer;
    });
  }

  /** Why the bot would make the suggested move, if it would. */
  get reason() {
    return this.suggestion && this.#hinted && sameAction(this.suggestion, this.#hinted.action) && this.#hinted.why;
  }

  playHint() {
    return this.send(async () => {
      const { decision, action } = await this.feed.hint();
      await (decision === this.feed.table.decision?.id ? this.#move(action) : this.feed.reload());
    });
  }

  /** One request at a time. @param {() => Promise<unknown>} request */
  async send(request) {
    if (this.busy) return;
    this.busy = true;
    this.refusal = "";
    this.redraw();
    try {
      await request();
    } catch (error) {
      // 409 means that the table has moved on.
      if (error instanceof Problem && error.status === 409) await this.feed.reload().catch(() => {});
      this.refusal = explain(error);
    }
    this.busy = false;
    this.#selectPlan();
    this.redraw();
  }

  /** @param {Plan} plan */
  plan({ actions, lasts = false }) {
    return this.send(async () => {
      await this.feed.changeOrders({ plan: { cursor: this.feed.table.cursor, actions, lasts } });
      this.extendingPlan = false;
    });
  }

  /** @param {boolean} on */
  extendPlan(on) {
    this.extendingPlan = on;
    this.refusal = "";
    this.picks.reset();
    this.#selectPlan();
    this.redraw();
  }

  /** Changing the selection does this too, so that cards which are not raised are never played. */
  withdrawPlan() {
    return this.send(() => {
      this.#withdrawingPlan = true;
      return this.feed.changeOrders({ plan: null }).finally(() => (this.#withdrawingPlan = false));
    });
  }

  /** While a plan stands, its cards are the selection. */
  get #planIsSelected() {
    return Boolean(this.feed.orders?.plan) && !this.feed.table.decision && !this.extendingPlan;
  }

  #selectPlan() {
    if (!this.#planIsSelected || this.#withdrawingPlan) return;
    const held = keysOf(this.feed.table.state.hand ?? []);
    const planned = this.feed.orders?.plan?.actions.flatMap((action) => this.drawing.picksFor(action)) ?? [];
    // Plays of which only one will be made may share a card.
    const cards = planned.filter((_, at) => held.includes(keysOf(planned)[at]));
    if (String([...cards].sort()) !== String(this.picks.values.sort())) this.picks.reset(cards);
  }

  /** @param {Action} action */
  async #move(action) {
    const timer = setTimeout(() => {
      this.moveKept = true;
      this.redraw();
    }, SLOW_MS);
    try {
      await this.feed.act(action);
    } finally {
      clearTimeout(timer);
      this.moveKept = false;
    }
  }

  #startDecision() {
    const { decision } = this.feed.table;
    this.suggestion = null;
    this.refusal = "";
    const wasPlanned = this.feed.unplayedPlan || this.feed.orders?.plan;
    if (decision && (this.picks.values.length === 0 || wasPlanned)) this.picks.reset(this.drawing.picksAtFirst?.(decision));
  }
}
