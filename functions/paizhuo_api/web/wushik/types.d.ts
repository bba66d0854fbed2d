// See docs/rules/wushik.md.

import type { Api } from "../api/types";
import type { Scene as AnyScene } from "../table/types";

export type State = Api["WushikView"];
export type Decision = Api["WushikDecision"];
export type Event = Api["WushikEvent"];
export type Result = Api["WushikResult"];
export type Working = Api["WushikWorking"];
export type Turn = Api["WushikTurn"];
export type TakenTrick = Api["WushikTakenTrick"];

export type Scene = AnyScene<State, Decision>;
