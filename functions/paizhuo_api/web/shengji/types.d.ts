// See docs/rules/shengji.md and friends.md.

import type { Api } from "../api/types";
import type { Scene as AnyScene } from "../table/types";

export type State = Api["ShengjiView"];
export type Decision = Api["ShengjiDecision"];
export type Event = Api["ShengjiEvent"];
export type Result = Api["ShengjiResult"];
export type Working = Api["ShengjiWorking"];
export type Call = Api["ShengjiCalledCard"];
export type Shape = Api["ShengjiShape"];
export type Trick = Api["ShengjiTrick"];
export type Declare = Api["ShengjiDeclareDecision"];
export type Bury = Api["ShengjiBuryDecision"];
export type CallFriends = Api["ShengjiCallDecision"];
export type Play = Api["ShengjiPlayDecision"];
export type Spill = Api["ShengjiSpillDecision"];
export type Gift = Api["ShengjiGiftDecision"];

export type Scene = AnyScene<State, Decision>;
