import type { Api, Options } from "../api/types";
import type { Child } from "../app/dom.js";

export type Club = Api["ClubView"];

/** House rules as a form holds them: only the options that have been chosen. */
export type Rules = Omit<Api["HouseRulesView"], "options" | "chosen"> & { options: Options };

/** A piece of a club's screen. `look` reads it afresh, and says whether anything had changed. */
export interface Part {
  look(): Promise<boolean>;
  draw(): Child;
}

/** `club` is kept up to date in place, and `redraw` draws the whole screen again. */
export type MakePart = (club: Club, redraw: () => void) => Part;
