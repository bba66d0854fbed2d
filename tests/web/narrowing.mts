// What must compile, and what must not, with the types that openapi-typescript makes by default.

import type { Client } from "openapi-fetch";
import type { components, operations, paths, webhooks } from "./paizhuo.js";

type Api = components["schemas"];
type Same<A, B> = [A, B] extends [B, A] ? (0 extends 1 & A ? false : true) : false;
/** Unlike an assignment, it fails for `never` and for `any`. */
declare function is<Wanted>(): <Given>(value: Given, ...proof: Same<Given, Wanted> extends true ? [] : [never]) => void;

export const least: operations["create_table"]["requestBody"]["content"]["application/json"] = { game: "wushik", bots: 3 };
export const some: Api["NewTable"] = { game: "shengji", options: { decks: 2 }, clock: { turn_seconds: 60 } };
// @ts-expect-error A table needs a game.
export const none: Api["NewTable"] = { bots: 3 };
// @ts-expect-error No game has this action.
export const misspelt: Api["Answer"] = { decision: "1", action: { type: "paly", cards: [] } };

export function byGame(table: Api["TableView"], played: Api["Played"], replay: Api["Replay"]) {
  // @ts-expect-error Only Shengji has trumps.
  table.state?.trump;
  if (table.game === "shengji" && table.state && table.last_result) {
    is<Api["ShengjiView"]>()(table.state);
    is<Api["ShengjiOptionsInFull"]>()(table.options);
    is<number[]>()(table.last_result.points.map((points) => points));
    if (table.decision?.kind === "play") is<Api["ShengjiPlayDecision"]>()(table.decision);
    // @ts-expect-error That is mahjong's.
    table.decision?.kind === "claim";
  }
  if (table.game === "wushik" && table.state) is<Api["WushikView"]>()(table.state);
  if (table.game === "lanzhou" && table.state) is<Api["LanzhouView"]>()(table.state);
  if (played.game === "wushik") {
    for (const event of played.events) if (event.type === "played") is<Api["WushikPlayedEvent"]>()(event);
  }
  if (replay.game === "lanzhou") is<Api["LanzhouView"]>()(replay.frames[0].state);
}

export async function fetched(api: Client<paths>) {
  const params = { path: { table_id: "1", number: "1" } };
  const body = { decision: "1", action: { type: "pass" } } as const;
  const played: Api["Played"] | undefined = (await api.POST("/v1/tables/{table_id}/actions", { params, body })).data;
  const record: Api["Record"] | undefined = (await api.GET("/v1/tables/{table_id}/record", { params })).data;
  const replay: Api["Replay"] | undefined = (await api.GET("/v1/tables/{table_id}/deals/{number}", { params })).data;
  const table = (await api.GET("/v1/tables/{table_id}", { params })).data;
  if (table?.decision?.kind === "bury") is<number>()(table.decision.count);
  if (table?.game === "shengji" && table.state) is<number>()(table.state.deal_number);
  return [played, record, replay];
}

export function byTag(decision: Api["TableDecision"], event: Api["TableEvent"], action: Api["GameAction"]) {
  if (decision.kind === "bury") is<Api["ShengjiBuryDecision"]>()(decision);
  if (event.type === "trick_won") is<Api["ShengjiTrickWonEvent"]>()(event);
  if (event.type === "deal_ended") is<string>()(event.seed);
  if (action.type === "bury") is<string[]>()(action.cards);
}

export function unasked(notice: webhooks["notice"]["post"]["requestBody"]["content"]["application/json"], signal: Api["AnySignal"]) {
  if (notice.type === "turn") is<string | undefined>()(notice.decision);
  if (signal.type === "changed") is<string>()(signal.table);
  else is<"(unknown)">()(signal.type);
}
