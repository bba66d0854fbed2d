// A proposal in words, for the table, the inbox and the invite.

import { duration, isolated, listed, personName, say, seatName } from "../app/words.js";

/** @import { Api, Seat } from "../api/types" */
/** @typedef {Api["ProposalView"]} Proposal */
/** @typedef {{seats: (Seat | null)[], seat?: number | null}} Company */

/** @param {Company} table @param {number[]} numbers */
export function namesAt({ seats, seat: own }, numbers) {
  return listed(numbers.map((number) => (number === own ? say("you", "你") : isolated(seatName(seats[number], number)))));
}

/** What it would do, to follow "to" or 提议. @param {Proposal} proposal @param {Company} table */
export function termsOf({ type, seconds, clock, seat, name, outcome }, table) {
  const isDone = outcome === "passed";
  if (seconds) return say(`pause for ${duration(seconds)}`, `暂停 ${duration(seconds)}`);
  if (clock) {
    const bank = clock.bank_seconds ? say(`, with ${duration(clock.bank_seconds)} in the bank`, `，备用时间 ${duration(clock.bank_seconds)}`) : "";
    return say(`allow ${duration(clock.turn_seconds)} a move`, `每步限时 ${duration(clock.turn_seconds)}`) + bank;
  }
  if (seat === null) return type === "resume" ? say("resume play", "继续打") : say("end the match now", "现在解散");
  if (type === "remove") {
    const who = isDone || table.seats[seat]?.bot ? say(`the player in seat ${seat + 1}`, `${seat + 1} 号位的玩家`) : namesAt(table, [seat]);
    return say(`remove ${who}`, `请 ${who} 离桌`);
  }
  const who = name !== null ? isolated(personName(name)) : isDone ? namesAt(table, [seat]) : say("a substitute", "替补");
  return say(`let ${who} take seat ${seat + 1}`, `让 ${who} 接手 ${seat + 1} 号位`);
}

/** @param {Proposal} proposal @param {Company} table */
export function questionOf(proposal, table) {
  const { by, name, seat } = proposal;
  if (by === null && seat !== null) {
    const [who, whose] = [isolated(personName(name ?? "")), namesAt(table, [seat])];
    return say(`${who} asks to take over from ${whose}.`, `${who} 想替补，接手 ${whose} 的座位。`);
  }
  const terms = termsOf(proposal, table);
  if (by === table.seat) return say(`You proposed to ${terms}.`, `你提议：${terms}。`);
  const who = namesAt(table, [by ?? 0]);
  return say(`${who} proposes to ${terms}.`, `${who} 提议：${terms}。`);
}

/** @param {Proposal} proposal @param {Company} table */
export function outcomeOf(proposal, table) {
  const [terms, by] = [termsOf(proposal, table), proposal.refused_by];
  switch (proposal.outcome) {
    case "passed":
      return say(`It was agreed to ${terms}.`, `表决通过：${terms}。`);
    case "refused":
      return say(`The proposal to ${terms} was refused by ${namesAt(table, [by ?? 0])}.`, `${namesAt(table, [by ?? 0])} 反对，没有通过：${terms}。`);
    case "withdrawn":
      return say(`The proposal to ${terms} was withdrawn.`, `提议已撤回：${terms}。`);
    case "lapsed":
      return say(`The proposal to ${terms} lapsed, as not everyone answered.`, `有人没表态，提议过期：${terms}。`);
    default:
      return say(`The proposal to ${terms} no longer applies.`, `情况变了，提议作废：${terms}。`);
  }
}

/** Where a substitute's own request stands. @param {Proposal} request */
export function requestStanding({ outcome, agreed, waiting_for: awaited }) {
  const voters = agreed.length + awaited.length;
  if (!outcome) return say(`You asked for a seat. ${agreed.length} of ${voters} have agreed.`, `你申请了替补，${voters} 人中已有 ${agreed.length} 人同意。`);
  if (outcome === "refused") return say("Your request for a seat was refused.", "你的替补申请被否决了。");
  if (outcome === "lapsed") return say("Your request for a seat lapsed, as not everyone answered.", "有人没表态，你的替补申请过期了。");
  return say("Your request for a seat was withdrawn.", "你的替补申请已撤回。");
}
