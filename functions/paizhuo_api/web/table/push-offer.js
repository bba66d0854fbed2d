// Offers notices once, when the player first has to wait for other people.

import { pushState, turnOnPush } from "../api/push.js";
import { h } from "../app/dom.js";
import { attempt } from "../app/overlays.js";
import { recall, remember } from "../app/storage.js";
import { say } from "../app/words.js";
import { awaitsExperts } from "./seats.js";

/** @param {import("../api/types").Table} table @param {() => void} redraw */
export function pushOffer(table, redraw) {
  const { status, seat, decision } = table;
  const waiting = seat !== null && !decision && (status === "waiting" || status === "playing");
  return waiting && !awaitsExperts(table) && offerNotices(say("Be told when it is your turn?", "轮到你时通知你？"), redraw);
}

/** @param {string} question @param {() => void} redraw */
export function offerNotices(question, redraw) {
  if (pushState() !== "off" || recall("pushOffered")) return null;

  function dismiss() {
    remember("pushOffered", true);
    redraw();
  }

  return h("div.offer", {},
    h("p", {}, question),
    h("button.link", { onclick: dismiss }, say("Not now", "不用了")),
    h("button.button", { onclick: attempt(() => turnOnPush().finally(dismiss)) }, say("Notify me", "开启通知")),
  );
}
