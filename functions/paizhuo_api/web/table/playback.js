// The rest of a deal, a step at a time. Bots finish a deal in one request, and its score alone would hide how.

import { secondsUntil } from "../app/clock.js";

/** @import { Table, TableEvent } from "../api/types" */
/** @import { Drawing } from "./types" */

const MOVE_MS = 400;
const NOTABLE_MS = 1500;
/** The next deal's clock is running meanwhile. */
const SHARE_OF_CLOCK = 1 / 3;

export class Playback {
  /** The events shown so far, and those of the latest step. @type {TableEvent[]} */
  shown = [];
  /** @type {TableEvent[]} */
  latest = [];
  #steps;
  #drawing;
  #timer = 0;

  /** @param {Table} before @param {TableEvent[]} events @param {Drawing} drawing */
  constructor(before, events, drawing) {
    /** The table as it was after those events, as far as the game's drawing can tell. @type {Table} */
    this.table = { ...before, decision: null, waiting_for: [] };
    this.#drawing = drawing;
    this.#steps = stepsOf(events, before, drawing);
  }

  /**
   * Null unless the deal that was on screen has ended, with more moves than its score sheet would show.
   * @param {Table} before @param {TableEvent[]} news @param {Drawing} drawing
   */
  static of(before, news, drawing) {
    const rest = news.slice(0, Math.max(0, news.findIndex(({ type }) => type === "deal_ended")));
    const onScoreSheet = drawing.TRICK_END ? 2 * before.seats.length : 1;
    const isLong = rest.filter((event) => drawing.describe(event, before)).length > onScoreSheet;
    return before.status === "playing" && isLong ? new Playback(before, rest, drawing) : null;
  }

  /** @param {string | null | undefined} deadline @param {() => void} onStep @param {() => void} onEnd */
  start(deadline, onStep, onEnd) {
    const allowedMs = deadline ? secondsUntil(deadline) * 1000 * SHARE_OF_CLOCK : Infinity;
    const haste = Math.max(1, this.#steps.reduce((sum, { ms }) => sum + ms, 0) / allowedMs);
    const next = () => {
      const step = this.#steps.shift();
      if (!step) return onEnd();
      const state = step.events.reduce((was, event) => this.#drawing.advance?.(was, event, this.table.seat) ?? was, this.table.state);
      this.table = { ...this.table, state };
      this.latest = step.events;
      this.shown.push(...step.events);
      this.#timer = setTimeout(next, step.ms / haste);
      onStep();
    };
    next();
  }

  stop() {
    clearTimeout(this.#timer);
  }
}

/** A trick is a step, and in a game without tricks so is each move. @param {TableEvent[]} events @param {Table} table @param {Drawing} drawing */
function stepsOf(events, table, { describe, TRICK_END }) {
  const steps = [];
  let from = 0;
  for (const [at, event] of events.entries()) {
    const line = describe(event, table);
    const isLast = at === events.length - 1;
    if (!isLast && (TRICK_END ? event.type !== TRICK_END : !line)) continue;
    steps.push({ events: events.slice(from, at + 1), ms: TRICK_END || isLast || line?.notable ? NOTABLE_MS : MOVE_MS });
    from = at + 1;
  }
  return steps;
}
