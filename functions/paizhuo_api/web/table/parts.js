// Parts that every game's table is made of.

import { h } from "../app/dom.js";

/** @import { Action } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Scene } from "./types" */

/**
 * A button that sends an action. It glows if that is what the hint suggests.
 * @param {Scene<any, any>} scene @param {Child} label @param {Action} action
 * @param {{primary?: boolean, enabled?: boolean}} [how]
 */
export function actionButton({ suggestion, act }, label, action, { primary = false, enabled = true } = {}) {
  const suggested = suggestion && sameAction(suggestion, action);
  return h("button.button", {
    "data-key": action.type,
    "data-action": action.type,
    "aria-describedby": suggested ? "suggested" : null,
    class: { primary, suggested },
    disabled: !enabled,
    onclick: () => act(action),
  }, label);
}

/** The same, whatever the order of their cards and with or without false flags. @param {Action} one @param {Action} other */
export function sameAction(one, other) {
  /** @param {unknown} value */
  const plain = (value) => JSON.stringify(Array.isArray(value) ? value.map((each) => JSON.stringify(each)).sort() : value ?? false);
  return Object.keys({ ...one, ...other }).every((key) => plain(one[key]) === plain(other[key]));
}

/** One figure in the strip above the felt. @param {Child} label @param {Child[]} value */
export function fact(label, ...value) {
  return h("div.fact", {}, h("small", {}, label), h("b", {}, value));
}

/**
 * A hand is one stop for the Tab key, and the arrow keys move within it.
 * @param {string} selector @param {string} label @param {Child[]} children
 */
export function handOf(selector, label, ...children) {
  const hand = h(selector, { role: "toolbar", "aria-label": label, onkeydown: moveFocus }, children);
  hand.querySelectorAll("button").forEach((button, index) => (button.tabIndex = index ? -1 : 0));
  return hand;
}

/** @param {KeyboardEvent & {currentTarget: HTMLElement}} event */
function moveFocus(event) {
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  const at = buttons.findIndex((button) => button === event.target);
  const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined) return;
  event.preventDefault();
  buttons.at(to % buttons.length)?.focus();
}
