// What the table screen and a game's drawing code give each other.

import type { Action, Api, Options, Orders, Table } from "../api/types";
import type { Child } from "../app/dom.js";
import type { Picks } from "./picks.js";

export interface Scene<State = any, Decision = Api["TableDecision"]> {
  table: Table<State, Decision>;
  /** What the player has selected. */
  picks: Picks;
  /** The hint, while one is shown. */
  suggestion: Action | null;
  /** Whether to draw the last trick in place of the open one. */
  lookingBack: boolean;
  lookBack(on: boolean): void;
  act(action: Action): void;
}

/** What is asked of the player, and the buttons that answer it. `choices` go above the hand, and `panel` covers the felt. */
export type Question = { prompt: Child; buttons: Child; choices?: Child; panel?: Child };

export type Plan = { actions: Action[]; lasts?: boolean };

/** What a waiting player could plan. `advice` says how, and `another` offers one more play for a plan that lasts. */
export type Planning = { advice: string; offers: (Plan & { label: string })[]; another?: { label: string; advice: string } };

/** One event in words. A notable one is not to be missed, and `forYou` is a move that was made for the player. */
export type Line = { text: Child; notable?: boolean; forYou?: boolean };

/** Something that the player may look up, from a button in the top bar. */
export type Lookup = { label: string; title: string; content(): Child };

/** Gives a list of the deal's events of some types, under a title. */
export type Listing = (title: string, types: string[]) => Child;

/** The exports of a game's guide.js. */
export type Guide = { lessons(options?: Options): Child };

/** The exports of a game's table.js. */
export interface Drawing {
  facts(scene: Scene<any, any>): Child;
  felt(scene: Scene<any, any>): Child;
  hand(scene: Scene<any, any>): Child;
  lookups?(scene: Scene<any, any>): Lookup[];
  /** Null for a kind of decision that is not known. */
  question(scene: Scene<any, any>): Question | null;
  /** What to select so as to show an action. */
  picksFor(action: Action): string[];
  /** What to select as soon as a decision opens. */
  picksAtFirst?(decision: any): string[];
  /** Actions for further taps on Hint to go through. */
  alternatives?(decision: any): Action[];
  /** Null while there is nothing to plan. */
  planning?(scene: Scene<any, any>): Planning | null;
  /** A planned action, within a sentence. */
  showPlan?(action: Action): Child;
  /** Null for an event that is not known or not worth a line. */
  describe(event: any, table: Table<any, any>): Line | null;
  scoring(result: any, working: any, table: Table<any, any>, listing: Listing): Child;
  /** What decided the match, to stand under its scores. */
  ending?(result: any, working: any, table: Table<any, any>): Child;
  /** Controls for the standing orders that only this game has. */
  orders?(orders: Orders, change: (changes: Partial<Orders>) => void, table: Table<any, any>): Child;
  /** A line for the dock, about a standing order that should not be forgotten. */
  reminder?(orders: Orders, table: Table<any, any>): Child;
  /** The state after one more event, for showing the rest of a deal. */
  advance?(state: any, event: any, viewer: number | null): unknown;
  /** The type of event after which the last trick stays in sight for a moment. */
  TRICK_END?: string;
}
