// What appears over a screen: short messages and sheets.

import { Problem } from "../api/problems.js";
import { h, update } from "./dom.js";
import { say } from "./words.js";

/** @import { Child } from "./dom.js" */

const TOAST_MS = 6000;
/** A toast that is tapped away still takes the second half of a double tap. */
const FADING_MS = 400;

const busy = new WeakSet();
let screensLeft = 0;
/** @type {() => Child} */
let sheetNote = () => null;

/** @param {string} text */
export function toast(text) {
  document.querySelector(".toast")?.remove();
  const shown = h("div.toast", { role: "alert", onclick: fade }, text);
  // An open sheet covers everything outside it.
  ([...document.querySelectorAll("dialog[open]")].pop() ?? document.body).append(shown);
  setTimeout(fade, TOAST_MS);

  function fade() {
    shown.classList.add("fading");
    setTimeout(() => shown.remove(), FADING_MS);
  }
}

/** Whatever was said on a screen, or is yet to be, goes with it. */
export function clearOverlays() {
  screensLeft++;
  closeSheets();
  noteOnSheets(() => null);
  document.querySelector(".toast")?.remove();
}

/** Says why `work` failed, unless the player has gone elsewhere by then. @param {Promise<unknown>} work */
export async function reporting(work) {
  const began = screensLeft;
  await work.catch((error) => {
    if (began !== screensLeft) return;
    toast(explain(error));
    // Browsers word it in their own ways, and none asks for that module again until the page is reloaded.
    if (error instanceof TypeError && /import/i.test(error.message)) window.dispatchEvent(new Event("modulemissing"));
  });
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof Problem) return error.message;
  console.error(error);
  return say("That did not work. Check your connection and try again.", "没有成功，请检查网络后再试。");
}

/**
 * An event handler that ignores further taps while `work` runs, and says why if it fails.
 * @param {(event: any) => Promise<unknown>} work
 */
export function attempt(work) {
  return async (/** @type {Event} */ event) => {
    event.preventDefault();
    const control = /** @type {Element} */ (event.currentTarget);
    if (busy.has(control)) return;
    busy.add(control);
    control.setAttribute("aria-busy", "true");
    await reporting(work(event));
    busy.delete(control);
    control.removeAttribute("aria-busy");
  };
}

/** A modal panel, which is gone once closed. Then its `signal` aborts. @param {string} title @param {Child[]} content */
export function sheet(title, ...content) {
  const close = () => dialog.close();
  const showing = new AbortController();
  const dialog = /** @type {HTMLDialogElement} */ (
    h("dialog.sheet", {
      "aria-label": title,
      onclose: () => (dialog.remove(), showing.abort()),
      onclick: (/** @type {Event} */ event) => event.target === dialog && close(),
    })
  );
  const closer = h("button.icon.close", { "aria-label": say("Close", "关闭"), onclick: close });
  const body = h("div.sheet-body", { tabindex: 0, autofocus: true }, content);
  dialog.append(h("header", {}, h("h2", {}, title), h("p.sheet-note", {}, sheetNote()), closer), body);
  document.body.append(dialog);
  dialog.showModal();
  return { body, close, signal: showing.signal };
}

/** Shows on every sheet what must not be hidden behind one, such as a running clock. @param {() => Child} note */
export function noteOnSheets(note) {
  sheetNote = note;
  document.querySelectorAll(".sheet-note").forEach((place) => update(place, note()));
}

export function closeSheets() {
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
}

/** Asks before something that cannot be undone. @param {string} title @param {string} warning @param {() => Promise<unknown>} work */
export function confirmFirst(title, warning, work) {
  const { body, close } = sheet(title);
  update(body, confirmation(title, warning, () => work().then(close), close));
}

/**
 * The body of such a sheet. When its warning changes, so does what its button means.
 * @param {string} label @param {string} warning @param {() => Promise<unknown>} work @param {() => void} cancel
 */
export function confirmation(label, warning, work, cancel) {
  return [
    h("p", { "aria-live": "polite" }, warning),
    h("div.buttons", {},
      h("button.button", { onclick: cancel }, say("Cancel", "取消")),
      h("button.button.danger", { "data-about": warning, onclick: attempt(work) }, label),
    ),
  ];
}
