// A tap acts only on what was already on screen. The page notes where its controls are whenever it changes, and
// drops a tap on one that has only just appeared, moved under the finger or taken on another meaning.
//
// A control's meaning is its `data-key`, or else its address or label, together with the nearest `data-about`.
// Selecting does not change a meaning, so several cards and then Play can be tapped as fast as a hand can move.

/** Longer than the gap in a double tap, and about as long as it takes to see a change and stop a finger. */
const SETTLING_MS = 400;
const LONGEST_PRESS_MS = 5000;
const CONTROLS = "a, button, summary";

/** @typedef {{element: Element, meaning: string, box: DOMRect}} Control */

/** What could be tapped from each moment on, oldest first. @type {{from: number, layer: Element, controls: Control[]}[]} */
let sights = [];
/** @type {number | null} */
let pressedAt = null;

export function guardTaps() {
  new MutationObserver(look).observe(document.body, { subtree: true, childList: true, attributes: true, characterData: true });
  for (const type of ["scroll", "resize", "animationend"]) window.addEventListener(type, measureAgain, true);
  window.addEventListener("pointerdown", ({ timeStamp }) => (pressedAt = timeStamp), true);
  window.addEventListener("pointercancel", () => (pressedAt = null), true);
  window.addEventListener("click", judge, true);
}

function look() {
  const now = performance.now();
  const layer = [...document.querySelectorAll("dialog[open]")].pop() ?? document.body;
  const controls = [...layer.querySelectorAll(CONTROLS)].map((element) => (
    { element, meaning: meaningOf(element), box: element.getBoundingClientRect() }
  ));
  sights = [...sightsSince(now - LONGEST_PRESS_MS), { from: now, layer, controls }];
}

/** A player follows a control that slides or scrolls. */
function measureAgain() {
  for (const control of sightsSince(performance.now() - SETTLING_MS).flatMap(({ controls }) => controls)) {
    if (control.element.isConnected) control.box = control.element.getBoundingClientRect();
  }
}

/** @param {number} moment */
function sightsSince(moment) {
  return sights.filter((_, at) => (sights[at + 1]?.from ?? Infinity) > moment);
}

/** @param {MouseEvent} tap */
function judge(tap) {
  if (!tap.isTrusted || !(tap.target instanceof Element)) return;
  const byPointer = tap.detail > 0;
  const recent = sightsSince(((byPointer && pressedAt) || tap.timeStamp) - SETTLING_MS);
  const control = tap.target.closest(CONTROLS);
  pressedAt = null;

  /** @param {Control} seen */
  function isTheOneTapped({ meaning, box }) {
    if (!control || meaning !== meaningOf(control)) return false;
    return !byPointer || holds(box, tap) || isSameBox(box, control.getBoundingClientRect());
  }

  const earlier = recent.slice(0, -1);
  if (earlier.every(({ layer, controls }) => layer === recent.at(-1)?.layer && (!control || controls.some(isTheOneTapped)))) return;
  tap.preventDefault();
  tap.stopImmediatePropagation();
}

/** A switch that has been thrown means the opposite. @param {Element} control */
function meaningOf(control) {
  const name = control.getAttribute("data-key") ?? control.getAttribute("href") ?? control.ariaLabel ?? control.textContent;
  return [control.closest("[data-about]")?.getAttribute("data-about"), name, control.ariaChecked].join("\n");
}

/** @param {DOMRect} box @param {MouseEvent} tap */
function holds({ left, right, top, bottom }, { clientX: x, clientY: y }) {
  return left <= x && x <= right && top <= y && y <= bottom;
}

/** A browser gives a tap that narrowly misses to the nearest control. @param {DOMRect} one @param {DOMRect} other */
function isSameBox(one, other) {
  return one.x === other.x && one.y === other.y && one.width === other.width;
}
