// Countdowns. They go by the server's clock, since a phone's may be minutes out.

import { h } from "./dom.js";
import { duration, say } from "./words.js";

/** The Date header has whole seconds, and takes a moment to arrive. */
const TOLERANCE_MS = 1500;
const CLOSING_SECONDS = 900;

let serverAheadMs = 0;

/** @param {string | null} date an answer's Date header */
export function setClock(date) {
  const ahead = Date.parse(date ?? "") + 500 - Date.now();
  if (Math.abs(ahead - serverAheadMs) > TOLERANCE_MS) serverAheadMs = ahead;
}

export function serverNow() {
  return Date.now() + serverAheadMs;
}

/** @param {string} deadline */
export function secondsUntil(deadline) {
  return Math.max(0, Date.parse(deadline) - serverNow()) / 1000;
}

/** The time left, which keeps itself up to date. @param {string} deadline @param {number} urgentSeconds */
export function countdown(deadline, urgentSeconds) {
  return tick(h("time.countdown", { datetime: deadline, "data-urgent-at": urgentSeconds }));
}

/** The same, for a challenge. @param {string} close */
export function closesIn(close) {
  return tick(h("time.countdown.closing", { datetime: close, "data-urgent-at": CLOSING_SECONDS }));
}

/** @param {Element} time */
function tick(time) {
  const deadline = time.getAttribute("datetime") ?? "";
  const left = duration(secondsUntil(deadline), "short");
  const text = time.matches(".closing") ? say(`closes in ${left}`, `${left}后截止`) : say(`${left} left`, `还剩 ${left}`);
  if (time.textContent !== text) time.textContent = text;
  time.classList.toggle("urgent", secondsUntil(deadline) < Number(time.getAttribute("data-urgent-at")));
  return time;
}

setInterval(() => document.hidden || document.querySelectorAll(".countdown").forEach(tick), 1000);
