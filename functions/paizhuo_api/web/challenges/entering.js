// Opening a challenge and entering one. Each is safe to repeat when its answer is lost.

import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { postOnce } from "../api/seating.js";
import { h } from "../app/dom.js";
import { duration, say } from "../app/words.js";

/** @import { ChallengeInvite } from "./types" */

export const NO_EXPERTS = say("Challenges are played against experts, and this server has turned them off.", "同牌赛要和高手机器人打，这里没有开放高手机器人。");

/** @param {object} wish @returns {Promise<ChallengeInvite>} */
export function openChallenge(wish) {
  return postOnce("/v1/challenges", wish).catch(forChallenges);
}

/** @param {ChallengeInvite} challenge @returns {Promise<import("../api/types").Table>} */
export function enter({ code }) {
  return call("POST", "/v1/challenges/join", { code }).catch(forChallenges);
}

/** What someone should know before they start, or else why they cannot. @param {ChallengeInvite} challenge */
export function terms({ closed, full }) {
  if (closed) return h("p.aside", { role: "status" }, say("This challenge has closed.", "这场同牌赛已经截止了。"));
  if (full) return h("p.aside", { role: "status" }, say("This challenge is full, and takes no more entries.", "这场同牌赛已经满员了。"));
  return h("p.note", {}, say("You have one try, with no hints. You can stop and come back, but a deal that is unfinished at the close ranks last.",
    "只有一次机会，没有提示。中途可以走开再回来，截止时没打完就排在最后。"));
}

/** The server suggests normal bots, which a challenge cannot have. @param {unknown} error @returns {never} */
export function forChallenges(error) {
  if (!(error instanceof Problem)) throw error;
  if (error.code === "experts_off") error.message = NO_EXPERTS;
  if (error.code === "too_many_expert_tables") {
    const wait = duration(Math.max(60, error.waitMs / 1000));
    error.message = say(`The experts are fully booked. Try again in ${wait}.`, `高手机器人的名额用完了，请 ${wait}后再试。`);
  }
  throw error;
}
