// Moves that the server has not answered yet. They are kept through an outage, a change of screen and a reload.
// Each names its decision, so however often or late it is sent, it is played once or not at all.

import { recall, remember } from "../app/storage.js";
import { call } from "./client.js";

/** @import { Answer } from "./types" */
/** @typedef {{player: string, table: string, answer: Answer}} Move */

/** By table. @type {Map<string, Promise<unknown>>} */
const onTheirWay = new Map();

/** @returns {Move[]} */
export function unsentMoves() {
  return kept().filter(({ player }) => player === recall("player"));
}

/** Gives the server's answer, whenever that comes. @param {string} table @param {Answer} answer */
export function sendMove(table, answer) {
  const player = recall("player");
  const others = () => kept().filter((move) => move.table !== table || move.player !== player);
  // The account in use may change meanwhile, and decisions' ids are only unique to a seat.
  const headers = { Authorization: `Bearer ${recall("token")}` };
  remember("unsent", [...others(), { player, table, answer }]);
  const sending = call("POST", `/v1/tables/${table}/actions`, answer, { headers, patient: true })
    .finally(() => remember("unsent", others()));
  onTheirWay.set(table, sending.catch(() => {}));
  return sending;
}

/** Waits until a table has no move on its way. @param {string} table */
export async function delivered(table) {
  await onTheirWay.get(table);
}

/** @returns {Move[]} */
function kept() {
  return recall("unsent") ?? [];
}
