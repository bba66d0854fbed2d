// The decisions of finding friends (找朋友): calling cards, and spilling levels.

import { chips } from "../app/controls.js";
import { h } from "../app/dom.js";
import { counted, say } from "../app/words.js";
import { card, cardName, inline, rankName } from "../pieces/cards.js";
import { actionButton } from "../table/parts.js";
import { who } from "../table/seats.js";
import { score } from "./scoring.js";
import { copyName, levels } from "./words.js";

/** @import { Call, CallFriends, Gift, Scene, Spill, State } from "./types" */

/** A call as it is kept among the picks. @param {Call} call */
export function callKey({ card, nth }) {
  return `${card}:${nth}`;
}

/** @param {Scene} scene @param {CallFriends} decision */
export function callFriends(scene, { count, cards, copies }) {
  const friends = scene.picks.values.filter((key) => key.includes(":")).map((key) => ({ card: key.slice(0, 2), nth: Number(key.slice(3)) }));
  const numbers = Array.from({ length: copies }, (_, index) => index + 1);
  const choose = (/** @type {Call[]} */ calls) => scene.picks.choose(calls.map(callKey));

  /** With every call made, a further one replaces the oldest. @param {string} code */
  function add(code) {
    const nth = numbers.find((number) => !friends.some((call) => call.card === code && call.nth === number));
    if (nth) choose([...friends, { card: code, nth }].slice(-count));
  }

  /** @param {string} code */
  const offer = (code) =>
    h("button.slot", { "aria-pressed": friends.some((call) => call.card === code), onclick: () => add(code) }, card(code));

  /** @param {Call} call */
  const chosen = (call) => h("div.chips", { role: "group", "aria-label": cardName(call.card) },
    inline([call.card]),
    numbers.map((nth) => h("button.chip", {
      "aria-pressed": nth === call.nth,
      onclick: () => choose(friends.map((each) => (each === call ? { ...call, nth } : each))),
    }, copyName(nth))),
    h("button.icon.close", { "aria-label": say("Remove", "去掉"), onclick: () => choose(friends.filter((each) => each !== call)) }),
  );

  const suits = [...new Set(cards.map(([suit]) => suit))];
  return {
    prompt: say(`Call ${counted(count, "friend")} by card`, `叫 ${count} 个朋友：谁出那张谁入伙`),
    panel: h("div.picker", {},
      h("div.hand.cards", { role: "group", "aria-label": say("Cards to call", "可以叫的牌") },
        suits.map((suit) => h("div.row", {}, cards.filter((code) => code[0] === suit).map(offer)))),
      friends.map(chosen),
      scene.table.options.skip_own_copies && h("small", {}, say("Copies that your side plays are not counted.", "自家出的不算在第几张里。")),
    ),
    buttons: actionButton(scene, `${say("Call", "叫朋友")} ${friends.length}/${count}`, { type: "call", friends }, { primary: true, enabled: friends.length === count }),
  };
}

/** In place of the seats while levels are spilled, for those who decide and those who wait. @param {NonNullable<State["spilling"]>} spilling @param {Scene["table"]} table */
export function scoreSoFar({ result, working }, table) {
  return h("div.picker.so-far", { role: "region", tabindex: 0, "aria-label": say("The score so far", "本局得分") }, score(result, working, table));
}

/** @param {Scene} scene @param {Spill} decision */
export function spill(scene, { count, offer, lower }) {
  const { table, picks } = scene;
  const to = [...offer, ...lower].find(({ seat }) => picks.has(`${seat}#0`))?.seat;

  /** @param {string} title @param {Spill["offer"]} seats */
  const group = (title, seats) => seats.length > 0 && chips(
    title,
    seats.map(({ seat, level }) => [seat, [who(table, seat), say(": ", "："), `${rankName(table.state.levels[seat])} → ${rankName(level)}`]]),
    (seat) => seat === to,
    (seat) => picks.choose([String(seat)]),
  );

  return {
    prompt: say(`You have ${levels(count)} to spare`, `你盈爆了 ${levels(count)}，要给谁？`),
    choices: h("div.spills", {}, group(say("Offer to a winner", "送给赢家"), offer), group(say("Lower a loser", "让输家降级"), lower)),
    buttons: [
      actionButton(scene, say("Let go", "放弃"), { type: "pass" }),
      actionButton(scene, say("Confirm", "确定"), { type: "spill", to }, { primary: true, enabled: to !== undefined }),
    ],
  };
}

/** @param {Scene} scene @param {Gift} decision */
export function gift(scene, { giver, count, level }) {
  return {
    prompt: [who(scene.table, giver), say(` offers you ${levels(count)}, which would leave you at ${rankName(level)}`, ` 送你 ${levels(count)}，收下后你打 ${rankName(level)}`)],
    buttons: [
      actionButton(scene, say("Refuse", "不要"), { type: "pass" }),
      actionButton(scene, say("Accept", "收下"), { type: "accept" }, { primary: true }),
    ],
  };
}
