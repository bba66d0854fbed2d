// What every table has of pauses, votes and nudges. The rest is in running/, and is fetched when there is a use for it.

import { postOnce } from "../api/seating.js";
import { h } from "../app/dom.js";
import { attempt, reporting } from "../app/overlays.js";
import { isServersBot, momentOf, say } from "../app/words.js";

/** @import { Feed } from "./feed.js" */

/** Gives a function that draws the proposal, if there is one. @param {Feed} feed @param {() => void} redraw @param {AbortSignal} signal */
export function watchVotes(feed, redraw, signal) {
  /** @type {typeof import("../running/bar.js") | undefined} */
  let votes;

  function follow() {
    const { proposal, last_proposal: last } = feed.table;
    if (!votes && (proposal || last)) reporting(import("../running/bar.js").then((loaded) => ((votes = loaded), redraw())));
  }

  feed.watch((before) => {
    const hasMovedOn = before.decision && before.decision.id !== feed.table.decision?.id;
    if (hasMovedOn && before.last_proposal?.id === feed.table.last_proposal?.id) votes?.markRead(feed);
    follow();
  }, signal);
  follow();
  return () => votes?.bar(feed, redraw);
}

/** @param {Feed} feed */
export async function showProposals(feed) {
  (await import("../running/proposing.js")).showProposals(feed);
}

/** @param {Feed} feed @returns {import("./types").Question} */
export function pausedQuestion(feed) {
  const { paused_until: until, proposal, seat, seats } = feed.table;
  const isAlone = seats.every((sitter, number) => number === seat || sitter?.bot);
  return {
    prompt: say(`Paused until ${momentOf(until ?? "")}`, `暂停到 ${momentOf(until ?? "")}`),
    buttons: seat !== null && !proposal &&
      h("button.button", { onclick: attempt(() => feed.propose({ type: "resume" })) }, isAlone ? say("Resume", "继续打") : say("Propose to resume", "提议继续")),
  };
}

/** The cursor at which a secret round was nudged, which the table cannot show. @type {WeakMap<Feed, number>} */
const nudgedAt = new WeakMap();

/** @param {Feed} feed */
export function nudgeButton(feed) {
  const { status, seat: own, seats, decision, asleep, paused_until: pausedUntil, waiting_for: due, nudged, cursor } = feed.table;
  const people = (due.length ? due : [...seats.keys()]).filter((seat) => seat !== own && !isServersBot(seats[seat]));
  if (status !== "playing" || own === null || decision || asleep || pausedUntil || people.length === 0) return null;

  async function nudge() {
    await postOnce(`${feed.path}/nudges`, due.length === 1 ? { seat: due[0] } : {}).then(() => nudgedAt.set(feed, cursor)).finally(() => feed.reload());
  }

  const isDone = nudgedAt.get(feed) === cursor || people.every((seat) => nudged.includes(seat));
  return h("button.link.nudge", { "data-about": cursor, disabled: isDone, onclick: attempt(nudge) }, isDone ? say("Nudged", "已催") : say("Nudge", "催一下"));
}

/** @param {import("../api/types").Table} table */
export function nudgeNotice({ nudged, seat, decision }) {
  return decision && seat !== null && nudged.includes(seat) && say("You have been nudged: the others are waiting.", "有人催你了，大家在等你。");
}
