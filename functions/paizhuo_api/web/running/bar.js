// The open proposal above the hand, with the player's vote on it, and then how it came out.

import { call } from "../api/client.js";
import { countdown, serverNow } from "../app/clock.js";
import { h } from "../app/dom.js";
import { attempt, confirmFirst } from "../app/overlays.js";
import { recall, remember } from "../app/storage.js";
import { say } from "../app/words.js";
import { endingWarning } from "./proposing.js";
import { namesAt, outcomeOf, questionOf } from "./words.js";

/** @import { Feed } from "../table/feed.js" */
/** @import { Proposal } from "./words.js" */

const OUTCOME_SHOWN_MS = 7 * 24 * 3600_000;
const OUTCOMES_REMEMBERED = 100;

/** @param {Feed} feed @param {() => void} redraw */
export function bar(feed, redraw) {
  const { proposal, last_proposal: last, status, seat } = feed.table;
  if (proposal) return open(feed, proposal);
  const isPlain = status !== "playing" || (last?.outcome === "passed" && ["pause", "resume"].includes(last.type));
  if (!last || seat === null || isPlain || hasRead(feed, last)) return null;
  return h("div.told.vote", { "data-key": `outcome ${last.id}` },
    h("p", { role: "status" }, outcomeOf(last, feed.table)),
    h("button.button", { onclick: () => (markRead(feed), redraw()) }, say("OK", "知道了")),
  );
}

/** @param {Feed} feed */
export function markRead({ table: { id, last_proposal: last } }) {
  const others = (recall("outcomes") ?? []).filter((/** @type {string[]} */ [table]) => table !== id);
  if (last) remember("outcomes", [[id, last.id], ...others].slice(0, OUTCOMES_REMEMBERED));
}

/** @param {Feed} feed @param {Proposal} last */
function hasRead({ table }, last) {
  const isOld = serverNow() - Date.parse(last.closed_at ?? "") > OUTCOME_SHOWN_MS;
  return isOld || (recall("outcomes") ?? []).some((/** @type {string[]} */ [id, read]) => id === table.id && read === last.id);
}

/** @param {Feed} feed @param {Proposal} proposal */
function open(feed, proposal) {
  const { table } = feed;
  const { seat } = table;
  const isRemoval = proposal.type === "remove" && proposal.seat === seat;
  // One who was away when the voters were counted has a vote again once they are back.
  const mayVote = seat !== null && !isRemoval && !proposal.agreed.includes(seat) && (proposal.waiting_for.includes(seat) || table.missed < 2 || table.asleep);
  const others = namesAt(table, proposal.waiting_for.filter((each) => each !== seat));

  /** Either way the table is read again, since a refusal means that it has moved on. @param {boolean} agree */
  const vote = (agree) => call("POST", `${feed.path}/votes`, { proposal: proposal.id, agree }).finally(() => feed.reload());
  const agree = async () => (proposal.type === "end" ? confirmFirst(say("Agree to end it", "同意解散"), endingWarning(table), () => vote(true)) : vote(true));

  return h("div.told.vote", { "data-key": `proposal ${proposal.id}`, "data-about": proposal.id, class: { asked: mayVote } },
    h("div", {},
      h("p", { role: "status" }, questionOf(proposal, table)),
      h("small", {}, !mayVote && say(`Waiting for ${others} · `, `等 ${others} 表决 · `), countdown(proposal.lapses_at ?? "", 0)),
    ),
    mayVote && [
      h("button.button", { onclick: attempt(() => vote(false)) }, say("Refuse", "反对")),
      h("button.button.primary", { onclick: attempt(agree) }, say("Agree", "同意")),
    ],
    seat !== null && proposal.agreed.includes(seat) &&
      h("button.button", { onclick: attempt(() => vote(false)) }, proposal.by === seat ? say("Withdraw", "撤回") : say("Refuse instead", "改为反对")),
  );
}
