// Lanzhou mahjong's decisions. All that is offered comes from the decision.

import { h } from "../app/dom.js";
import { say } from "../app/words.js";
import { tile } from "../pieces/tiles.js";
import { actionButton } from "../table/parts.js";
import { who } from "../table/seats.js";
import { waitsLeft } from "./waits.js";
import { ITEMS, throwableTiles } from "./words.js";

/** @import { Action } from "../api/types" */
/** @import { Planning, Question } from "../table/types" */
/** @import { Claim, Scene, Stake, Throw, Turn } from "./types" */

/** @type {Record<string, string>} */
const CLAIMS = { pung: say("Pung", "碰"), kong: say("Kong", "杠"), win: say("Win", "胡") };

/** @type {Record<string, string>} */
const STAKE_NOTES = {
  run: say("with everyone, for good", "对三家，下了不能撤"),
  zhan: say("with this dealer", "只对庄家，下庄为止"),
  lao: say("with this dealer", "只对庄家，连庄可加"),
};

/** @param {Scene} scene @returns {Question | null} */
export function question(scene) {
  const { decision } = scene.table;
  switch (decision?.kind) {
    case "stake": return stake(scene, decision);
    case "throw": return throwing(scene, decision);
    case "turn": return turn(scene, decision);
    case "claim": return claim(scene, decision);
    default: return null;
  }
}

/** @param {Action} action */
export function picksFor(action) {
  if (action.type === "stake") return Object.keys(action).filter((name) => action[name] === true);
  return action.tiles ?? (action.type === "discard" ? [action.tile] : []);
}

/** @param {Stake | Throw | Turn | Claim} decision */
export function picksAtFirst(decision) {
  return decision.kind === "turn" && decision.discards.length === 1 ? decision.discards : [];
}

/** Tiles are discarded in the order in which they were selected. @param {Scene} scene @returns {Planning | null} */
export function planning({ table: { state, seat, decision }, picks }) {
  if (decision || seat === null || state.seats[seat].declared || state.phase !== "play") return null;
  const actions = picks.values.map((code) => ({ type: "discard", tile: code }));
  const label = actions.length > 1 ? say(`Discard these ${actions.length} in order`, `依次打这 ${actions.length} 张`) : say("Discard this on my turn", "轮到我就打这张");
  return {
    advice: actions.length
      ? say("You are still asked when a draw helps.", "摸到进张时还是会问你。")
      : say("Plan ahead: select tiles to discard, in order.", "可以预设：按顺序点选接下来要打的牌。"),
    offers: actions.length ? [{ label, actions, lasts: true }] : [],
  };
}

/** @param {Action} action */
export function showPlan(action) {
  return action.type === "discard" ? tile(action.tile) : [CLAIMS[action.type] ?? say("pass", "过"), action.tile && tile(action.tile)];
}

/** @param {Scene} scene @param {Stake} decision */
function stake(scene, { offers }) {
  const { picks } = scene;
  const action = { type: "stake", ...Object.fromEntries(picks.values.map((name) => [name, true])) };
  const choices = offers.map(({ stake: name, cost }) =>
    h("button.chip.tall", { "aria-pressed": picks.has(`${name}#0`), onclick: () => picks.toggle(`${name}#0`) },
      `${ITEMS[name] ?? name} ${cost}`, h("small", {}, STAKE_NOTES[name])),
  );
  return {
    prompt: say("Any stakes? They add to every win or loss", "要下注吗？每次输赢都加这么多"),
    choices,
    buttons: actionButton(scene, picks.values.length ? say("Stake", "下注") : say("No stake", "不下注"), action, { primary: true }),
  };
}

/** @param {Scene} scene @param {Throw} decision */
function throwing(scene, { sizes }) {
  const chosen = scene.picks.values;
  const counts = sizes.filter(Boolean).join(say(" or ", " 或 "));
  const throwable = throwableTiles(scene.table.options.throw_dragons);
  const label = chosen.length ? say(`Throw ${chosen.length}`, `甩 ${chosen.length} 张`) : say("Throw none", "不甩");
  return {
    prompt: counts
      ? say(`Throw ${counts}? Each three is a set`, `可以甩 ${counts} 张，三张算一副`)
      : say(`Too few ${throwable} to throw`, `${throwable}不到三张，甩不了`),
    buttons: actionButton(scene, label, { type: "throw", tiles: chosen }, { primary: true, enabled: sizes.includes(chosen.length) }),
  };
}

/** @param {Scene} scene @param {Turn} decision */
function turn(scene, { discards, ready, kongs, win }) {
  const [chosen] = scene.picks.values;
  const waits = ready.find((each) => each.tile === chosen)?.waits;
  const discard = { type: "discard", tile: chosen };
  const { state, seat } = scene.table;

  function prompt() {
    if (win) return say("You can win!", "可以胡了！");
    if (waits) return [say("You would wait on ", "打这张听 "), waitsLeft(state, waits)];
    if (ready.length) return say("Discard a starred tile to declare", "打带星的牌可以报听");
    return state.seats[seat ?? 0].declared ? say("Kong, or let the tile go?", "杠，还是打出？") : say("Choose a discard", "请出牌");
  }

  return {
    prompt: prompt(),
    buttons: [
      kongs.map((kong) => actionButton(scene, [CLAIMS.kong, tile(kong.tile)], { type: "kong", tile: kong.tile })),
      actionButton(scene, say("Discard", "打出"), discard, { primary: !win && !waits, enabled: discards.includes(chosen) }),
      ready.length > 0 && actionButton(scene, say("Declare", "报听"), { ...discard, ready: true }, { primary: Boolean(waits), enabled: Boolean(waits) }),
      win && actionButton(scene, CLAIMS.win, { type: "win" }, { primary: true }),
    ],
  };
}

/** @param {Scene} scene @param {Claim} decision */
function claim(scene, { tile: code, source, robbing, claims }) {
  const offered = Object.keys(CLAIMS).filter((type) => claims.some((claim) => claim === type));
  return {
    prompt: [who(scene.table, source), robbing ? say(" is adding to a pung ", " 要加杠 ") : say(" discarded ", " 打出 "), tile(code)],
    buttons: [
      actionButton(scene, say("Pass", "过"), { type: "pass" }),
      offered.map((type, at) => actionButton(scene, CLAIMS[type], type === "kong" ? { type, tile: code } : { type }, { primary: at === offered.length - 1 })),
    ],
  };
}
