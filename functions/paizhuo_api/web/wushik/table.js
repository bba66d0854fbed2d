// Wushik (五十K): the table, and its one decision.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { cardCount } from "../pieces/card-count.js";
import { isJoker } from "../pieces/card-faces.js";
import { cardHand, fan, inline } from "../pieces/cards.js";
import { cardsAndPoints, PLAY_ON_MY_TURN, played, pointsTaken, trickCentre } from "../pieces/tricks.js";
import { actionButton, fact, sameAction } from "../table/parts.js";
import { plate, ring } from "../table/seats.js";
import { FOUR_JOKERS, KINDS, PLACES, teams } from "./words.js";

/** @import { Action } from "../api/types" */
/** @import { Decision, Scene, Turn } from "./types" */

export { showPlan } from "../pieces/tricks.js";
export { ending, scoring } from "./scoring.js";
export { describe } from "./words.js";

export const TRICK_END = "trick_taken";

/** A straight or a 510K lies scattered through a sorted hand, so each of these has a button that selects it. */
const SHORTCUTS = ["straight", "mixed_510k", "pure_510k", "bomb"];

/** @param {Scene} scene */
export function facts({ table }) {
  const { points, bonuses, totals } = table.state;
  return teams(table).map(({ number, name }) => {
    const ofTeam = (/** @type {number[]} */ bySeat) => bySeat[number] + bySeat[number + 2];
    return fact(name, ofTeam(points),
      ofTeam(bonuses) > 0 && h("small", {}, say(`bonus ${ofTeam(bonuses)}`, `彩头 ${ofTeam(bonuses)}`)),
      table.deal > 1 && h("small", {}, say(`earlier ${totals[number]}`, `此前 ${totals[number]}`)),
    );
  });
}

/** @param {Scene} scene */
export function lookups({ table }) {
  const gone = table.state.played.flat();
  const [big, small] = ["RJ", "BJ"].map((joker) => gone.filter((card) => card === joker).length);
  const jokers = table.options.jokers && say(`Jokers played: ${big} of 2 big, ${small} of 2 small.`, `大王出了 ${big} 张，小王出了 ${small} 张（各有 2 张）。`);
  return [cardCount(gone, "2AKQJT9876543", jokers)];
}

/** @param {Scene} scene */
export function felt(scene) {
  const { table, lookingBack } = scene;
  const { state } = table;
  const last = lookingBack || state.trick.length === 0 ? state.last_trick : null;
  const turns = last?.turns ?? state.trick;
  const holder = last?.seat ?? state.to_beat?.seat;

  /** @param {number} seat */
  function place(seat) {
    const out = PLACES[state.out.indexOf(seat)];
    const note = out ? [out, pointsTaken(state.points[seat])] : cardsAndPoints(state.hand_sizes[seat], state.points[seat]);
    return [
      plate(table, seat, { note, team: seat % 2 === teams(table)[0].number ? "ours" : "theirs" }),
      played({ best: seat === holder, past: Boolean(last) && !lookingBack }, shown(turns.filter((turn) => turn.seat === seat).pop())),
    ];
  }

  return ring(table, place, trickCentre(scene, last?.points ?? state.trick_points, Boolean(last)));
}

/** @param {Scene} scene */
export function hand({ table, picks }) {
  const cards = [...(table.state.hand ?? [])].reverse();
  const marked = cards.filter((card) => "5TK".includes(card[1]));
  return cardHand(cards, picks, { groupsOf: (card) => [isJoker(card) ? "joker" : card[1]], marked, markedAs: say("point card", "分牌") });
}

/** @param {Scene} scene */
export function question(scene) {
  const { decision } = scene.table;
  if (decision?.kind !== "play") return null;
  const { to_beat: toBeat, can_pass: canPass, plays } = decision;
  const cards = scene.picks.values;
  const ask = plays.length ? say("Beat ", "要大过 ") : say("Nothing of yours beats ", "没有牌大得过 ");
  const shortcuts = SHORTCUTS.flatMap((kind) => shortcut(scene, kind, plays.filter((play) => play.kind === kind)) ?? []);
  return {
    choices: shortcuts.length > 0 && shortcuts,
    prompt: toBeat ? [ask, inline(toBeat.cards)] : say("Your lead", "请出牌"),
    buttons: [
      canPass && actionButton(scene, say("Pass", "不出"), { type: "pass" }, { primary: plays.length === 0 }),
      plays.length > 0 && actionButton(scene, say("Play", "出牌"), { type: "play", cards }, { primary: true, enabled: cards.length > 0 }),
    ],
  };
}

/** @param {Action} action */
export function picksFor(action) {
  return action.cards ?? [];
}

/** @param {Decision} decision */
export function alternatives({ plays }) {
  return plays.map(({ cards }) => ({ type: "play", cards }));
}

/** @param {Scene} scene @returns {import("../table/types").Planning} */
export function planning({ picks }) {
  const actions = [{ type: "play", cards: picks.values }];
  const another = { label: say("Add another play", "再备一手"), advice: say("Select a play for when those do not beat it.", "再选一手，前面的管不上时用。") };
  if (picks.values.length === 0) {
    const offers = [{ label: say("Pass this trick", "这一轮都不出"), actions: [{ type: "pass" }], lasts: true }];
    return { advice: say("Plan ahead: select what you will play, or pass.", "可以预设：先选好要出的牌，或者不出。"), offers, another };
  }
  return {
    advice: say("If they do not fit, you can be asked, or pass.", "到时出不了，可以再问你，也可以直接不出。"),
    offers: [{ label: PLAY_ON_MY_TURN, actions }, { label: say("These, or pass", "管不上就不出"), actions, lasts: true }],
    another,
  };
}

/** Each tap selects the next play of a kind, and then none. @param {Scene} scene @param {string} kind @param {Decision["plays"]} plays */
function shortcut({ picks }, kind, plays) {
  if (plays.length === 0) return null;
  const at = plays.findIndex(({ cards }) => sameAction({ type: "play", cards }, { type: "play", cards: picks.values }));
  return h("button.chip", { "aria-pressed": at >= 0, onclick: () => picks.choose(plays[at + 1]?.cards ?? []) }, KINDS[kind]);
}

/** A seat's latest turn. Kinds that are not plain at a glance are named. @param {Turn | undefined} turn */
function shown(turn) {
  if (!turn) return null;
  if (turn.kind === "pass") return h("span.said", {}, say("Pass", "不出"));
  const isPlain = ["single", "pair", "triple"].includes(turn.kind);
  const name = isJoker(turn.cards[0]) ? FOUR_JOKERS : KINDS[turn.kind];
  return [fan(turn.cards), !isPlain && name && h("span.ribbon", {}, name)];
}
