// See docs/rules/lanzhou.md.

import type { Api } from "../api/types";
import type { Scene as AnyScene } from "../table/types";

export type State = Api["LanzhouView"];
export type Decision = Api["LanzhouDecision"];
export type Event = Api["LanzhouEvent"];
export type Result = Api["LanzhouResult"];
export type Working = Api["LanzhouWorking"];
export type Meld = Api["LanzhouShownMeld"];
export type SeatTile = Api["LanzhouSeatTile"];
export type Stake = Api["LanzhouStakeDecision"];
export type Throw = Api["LanzhouThrowDecision"];
export type Turn = Api["LanzhouTurnDecision"];
export type Claim = Api["LanzhouClaimDecision"];

export type Shown = Pick<Api["LanzhouShownSeat"], "thrown" | "melds" | "won" | "declared">;
export type Stakes = Pick<State, "run" | "zhan" | "lao">;
export type Scene = AnyScene<State, Decision>;
