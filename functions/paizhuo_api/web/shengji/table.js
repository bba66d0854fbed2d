// Shengji (升级): the table and the hand.

import { h } from "../app/dom.js";
import { say, signed } from "../app/words.js";
import { cardHand, fan, inline, rankName, SUIT_NAMES, suitMark } from "../pieces/cards.js";
import { played, pointsTaken, trickCentre } from "../pieces/tricks.js";
import { fact } from "../table/parts.js";
import { plate, ring, who } from "../table/seats.js";
import { scoreSoFar } from "./friends.js";
import { callName, suitName, whyThrowFailed } from "./words.js";

/** @import { Scene } from "./types" */

export { picksAtFirst, picksFor, planning, question, showPlan } from "./questions.js";
export { lookups } from "./lookups.js";
export { ending, scoring } from "./scoring.js";
export { describe } from "./words.js";

export const TRICK_END = "trick_won";
const CARDS_BEFORE_THE_HOOK = 5;

/** @param {Scene} scene */
export function facts({ table }) {
  const { level, trump, attacker_points: points, dealer_side_points: held, needed, calls, spilling, penalty, phase } = table.state;
  // A replay needs the room for its hands, and tells of each move anyway.
  const reminder = table.status === "playing" && (howTrumpCame(table) ?? hookWarning(table));
  const remark = failedThrow(table) ?? beatenDeclaration(table) ?? reminder;
  const pending = phase === "play" && penalty?.points;
  return !spilling && [
    fact(say("Level", "打"), rankName(level), trump && (trump in SUIT_NAMES ? h("span.token", {}, suitMark(trump)) : h("small", {}, suitName(trump)))),
    trump && fact(say("Attack", "闲家"), h("span", {}, points, h("small", {}, `/${needed}`)), pending ? h("small", {}, say(`${signed(pending)} fine`, `罚分${signed(pending)}`)) : null),
    trump && fact(say("Defence", "庄家方"), held),
    calls.length > 0 && h("div.calls", {}, calls.map((call) => h("div.fact", {},
      h("small", {}, callName(call)),
      h("small", {}, callState(call, table)),
    ))),
    remark && h("p.remark", {}, remark),
  ];
}

/** @param {Scene} scene */
export function felt(scene) {
  const { table, lookingBack } = scene;
  const { state } = table;
  if (state.spilling) return scoreSoFar(state.spilling, table);
  const last = lookingBack || !state.trick?.plays.length ? state.last_trick : null;
  const trick = last ?? state.trick;

  /** Until the first lead, the declaration lies before whoever made it. @param {number} seat */
  function cardsAt(seat) {
    if (trick?.plays.length) return trick.plays.find((play) => play.seat === seat)?.cards;
    if (seat === table.seat && state.answer?.length) return state.answer;
    return state.declaration?.seat === seat ? state.declaration.cards : undefined;
  }

  /** @param {number} seat */
  function place(seat) {
    const cards = cardsAt(seat);
    const role = state.dealer_side.indexOf(seat);
    const friend = table.options.friends && role > 0 && say("Friend", "友");
    // The sides' totals stand above the felt. A seat's own points matter only while it may yet change sides.
    const note = [level(state.levels[seat]), table.options.friends && role < 0 && pointsTaken(state.points[seat])];
    const declared = !trick?.plays.length && Boolean(cards?.length);
    return [
      plate(table, seat, { note, team: teamOf(scene, seat), role: role === 0 ? say("Dealer", "庄") : friend }),
      played({ best: seat === trick?.winner, past: Boolean(last) && !lookingBack },
        cards && fan(cards),
        declared && h("span.ribbon", {}, state.thefts || (state.phase === "theft" && cards === state.answer) ? say("for kitty", "炒地皮") : say("declared", "亮主")),
        cards && !declared && seat === trick?.leader && h("span.ribbon.quiet", {}, say("led", "首家")),
      ),
    ];
  }

  return ring(table, place, trick && trickCentre(scene, trick.points, Boolean(last)));
}

/** @param {Scene} scene */
export function hand({ table: { state, decision }, picks }) {
  const playable = decision?.kind === "play" ? [...decision.required, ...decision.choices] : null;
  const { suits = [] } = state;
  return cardHand(state.hand ?? [], picks, {
    groupsOf: (card) => [suits.find(({ cards }) => cards.includes(card)), card],
    marked: suits.find(({ suit }) => suit === "trump")?.cards ?? [],
    markedAs: say("trump", "主牌"),
    fresh: state.phase === "bury" ? state.kitty : [],
    playable,
  });
}

/** It stays until the viewer has played to the next trick, however fast the others are. @param {Scene["table"]} table */
function failedThrow(table) {
  const { state: { trick, last_trick: last }, seat: viewer, options } = table;
  const failed = trick?.attempt ? trick : trick?.plays.every(({ seat }) => seat !== viewer) && last;
  if (!failed || !failed.attempt) return null;
  return [who(table, failed.leader), say(" failed to throw ", " 甩牌失败 "), inline(failed.attempt), whyThrowFailed(options, failed.plays[0].cards)];
}

/** @param {Scene["table"]} table */
function beatenDeclaration({ state: { beaten, declaration } }) {
  if (!beaten || !declaration) return null;
  const [own, theirs] = [inline(beaten.cards), inline(declaration.cards)];
  const tie = beaten.by === "nearer" ? say(", nearer after the burier", " 一样大，但对方座位在前") : say(", drawn first", " 一样大，但对方先摸到");
  return beaten.by === "stronger"
    ? [say("Your ", "你亮的 "), own, say(" lost to the stronger ", " 被更大的 "), theirs, say("", " 反了")]
    : [say("Your ", "你亮的 "), own, say(" lost to ", " 和 "), theirs, tie];
}

/** Until the first trick has been taken. @param {Scene["table"]} table */
function howTrumpCame(table) {
  const { thefts, turned, tricks } = table.state;
  const theft = thefts?.at(-1);
  if (tricks.length) return null;
  if (theft) return [who(table, theft.seat), say(" took the kitty with ", " 用 "), inline(theft.cards), say("", " 炒了地皮")];
  return turned && [say("Nobody declared. The kitty turned up ", "没人亮主，翻底 "), inline(turned)];
}

/** As the deal begins, and again when it is time to keep a jack. @param {Scene["table"]} table */
function hookWarning({ state: { hook, tricks, hand_sizes: sizes, phase } }) {
  return hook && phase !== "over" && (tricks.length === 0 || Math.max(...sizes) <= CARDS_BEFORE_THE_HOOK) &&
    say("Jack hook: a last jack can drop the dealer to 2", "勾到底：闲家上台且用 J 抠底，庄家降回 2");
}

/** @param {Scene["table"]["state"]["calls"][number]} call @param {Scene["table"]} table */
function callState({ seat, played, lost }, table) {
  if (seat !== null) return who(table, seat);
  if (lost) return say("lost", "作废");
  return table.options.skip_own_copies ? say(`${played} counted`, `数到 ${played}`) : say(`${played} seen`, `已出 ${played}`);
}

/** @param {string} rank */
function level(rank) {
  return h("span.level", {}, h("span.unseen", {}, say("level", "打")), rankName(rank));
}

/** Null while a seat's side is not known. A spectator is shown the dealer's side as theirs. @param {Scene} scene @param {number} seat */
function teamOf({ table: { state, options, seat: viewer } }, seat) {
  const callsOpen = ["bury", "theft", "call"].includes(state.phase) || (state.phase === "play" && state.calls.some((call) => call.seat === null && !call.lost));
  if (state.dealer === null || (options.friends && callsOpen && !state.dealer_side.includes(seat))) return null;
  return state.dealer_side.includes(seat) === state.dealer_side.includes(viewer ?? state.dealer) ? "ours" : "theirs";
}
