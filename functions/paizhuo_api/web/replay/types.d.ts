// What the replay screen and a game's replay.js give each other.

import type { Api, Options } from "../api/types";
import type { Child } from "../app/dom.js";

export type Frame<State = any> = Omit<Api["Frame"], "state"> & { state: State };
export type FinishedDeal = Api["FinishedDeal"];
export type Replay = Omit<Api["Replay"], "options" | "frames"> & { options: Options; frames: Frame[]; challenge?: string };

/** An action in words: what its seat `did`, what another `would` do, and with what. */
export type Wording = { did: string; would: string; what?: Child };

/** The exports of a game's replay.js. */
export interface OpenDrawing {
  openHand(frame: Frame, seat: number): Child;
  /** Whatever else was hidden in play. */
  alsoOpen?(frame: Frame): Child;
  wording(action: any, table: import("../api/types").Table): Wording;
  /** The types of event that say no more than the action's own wording. */
  ECHOES: string[];
  /** What the long step is called, and the frames at which it stops. */
  ROUND: string;
  stops(frames: Frame[]): number[];
}
