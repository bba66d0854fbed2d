// The page's names for what the API sends. `npm --prefix tests/web run check` makes schema.d.ts from docs/openapi.json.

import type { components } from "./schema";

/** Every schema of the OpenAPI document, as in `Api["ShengjiView"]`. */
export type Api = components["schemas"];

/** `par` is the page's own mark on the expert whose play a challenge is measured against. */
export type Seat = Api["SeatPreview"] & Partial<Api["SeatView"]> & { par?: boolean };
/** A table as anyone with its code sees it. Only someone who has an account is sent the players' ids. */
export type Invite = Omit<Api["InvitePreview"], "options" | "seats"> & { options: Options; seats: (Seat | null)[] };
export type Inbox = Api["Inbox"];
export type InboxEntry = Api["InboxEntry"];
export type TableEvent = Api["TableEvent"];
export type Me = Api["Me"];
export type Orders = Omit<Api["OrdersInFull"], "plan"> & { plan: (Omit<Api["Plan"], "actions"> & { actions: Action[] }) | null };

// What each game fills in its own way is open to the code that all games share, and exact in the game's own folder.
export type Action = { type: string } & Record<string, any>;
export type Answer = Omit<Api["Answer"], "action"> & { action: Action };
export type Options = Record<string, any>;

export type Table<State = any, Decision = Api["TableDecision"]> = Omit<Api["TableView"], "options" | "state" | "decision"> & {
  options: Options;
  state: State;
  decision: Decision | null;
};

/** The JSON Schema of one option, which the document leaves open. */
export interface OptionSchema {
  type?: string;
  title: string;
  description?: string;
  default?: unknown;
  enum?: (string | number)[];
  items?: { enum?: string[] };
  minimum?: number;
  maximum?: number;
  multipleOf?: number;
  anyOf?: Partial<OptionSchema>[];
  "x-title-zh"?: string;
  "x-description-zh"?: string;
  "x-below"?: string;
  "x-labels"?: Record<string, Api["Names"]>;
  "x-only-with"?: Options;
  "x-default"?: unknown;
  "x-cases"?: { when: Options; values?: unknown[]; default?: unknown }[];
  "x-sayings"?: Record<string, Api["Names"]>;
}

export type GameEntry = Api["GameEntry"] & { options: { properties: Record<string, OptionSchema> } };
