// What the card games' replays share.

import { h } from "../app/dom.js";
import { card } from "./cards.js";

/** A hand with only each card's corner showing. `marked` cards are tinted. @param {string[]} codes @param {string[]} marked */
export function corners(codes, marked) {
  return h("div.corners", {}, codes.map((code) => h("span", { class: { marked: marked.includes(code) } }, card(code))));
}

/** @param {import("../replay/types").Frame[]} frames @param {string[]} types */
export function framesWith(frames, types) {
  return frames.flatMap(({ events }, at) => (events.some(({ type }) => types.includes(type)) ? [at] : []));
}
