// The way to the next table where it is the player's turn, once there is nothing to do at this one.

import { call } from "../api/client.js";
import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { say } from "../app/words.js";

/** @import { InboxEntry } from "../api/types" */

/** Reading the inbox reads every live table, so quick moves share one look. */
const FRESH_MS = 20_000;

/**
 * Gives a function that draws the link.
 * @param {import("./feed.js").Feed} feed @param {() => void} redraw @param {AbortSignal} signal
 */
export function watchOtherTables(feed, redraw, signal) {
  /** The most urgent first. @type {InboxEntry[]} */
  let due = [];
  let lookedAt = -Infinity;
  const isFree = () => feed.table.seat !== null && feed.table.status !== "waiting" && !feed.table.decision;

  async function look() {
    if (!isFree() || document.hidden) return;
    lookedAt = performance.now();
    /** @type {InboxEntry[]} */
    const tables = await call("GET", "/v1/me/tables").then((inbox) => inbox.tables, () => []); // The way back to the inbox remains.
    due = tables.filter((table) => table.your_turn && table.id !== feed.table.id);
    redraw();
  }

  feed.watch((before) => before.decision && performance.now() - lookedAt > FRESH_MS && look(), signal);
  document.addEventListener("visibilitychange", look, { signal });
  look();

  return () => isFree() && due.length > 0 && h("a.next-table", { href: `#/table/${due[0].id}`, title: gameName(due[0].game) },
    say("Next table", "下一桌"), h("span.tag", {}, due.length, h("span.unseen", {}, say(" waiting for you", " 桌轮到你"))));
}
