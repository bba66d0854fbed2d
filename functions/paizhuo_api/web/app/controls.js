// The bar and the form controls that screens share.

import { h } from "./dom.js";
import { toast } from "./overlays.js";
import { say } from "./words.js";

/** @import { Attributes, Child } from "./dom.js" */

/** @param {Child} title @param {Child} [trailing] @param {{href: string, label: string}} [wayBack] */
export function topBar(title, trailing, { href, label } = { href: "#/", label: say("My tables", "我的牌桌") }) {
  const back = h("a.icon.back", { href, "aria-label": label });
  return h("header.bar", {}, back, h("h1", {}, title), trailing);
}

/** @param {string} label @param {Child} note @param {boolean} on @param {(on: boolean) => unknown} change */
export function toggle(label, note, on, change) {
  return h("button.field.toggle", { type: "button", role: "switch", "aria-checked": on, onclick: () => change(!on) },
    h("span.label", {}, label, note && h("small", {}, note)),
    h("span.knob"),
  );
}

/**
 * A labelled row of choices.
 * @template T
 * @param {string} label @param {[T, Child][]} choices @param {(value: T) => boolean} isChosen
 * @param {(value: T) => unknown} choose @param {Child} [note] @param {(value: T) => boolean} [isAllowed]
 */
export function chips(label, choices, isChosen, choose, note, isAllowed = () => true) {
  return h("div.field", { role: "group", "aria-label": label },
    h("span.label", {}, label, note && h("small", {}, note)),
    h("div.chips", {}, choices.map(([value, text]) =>
      h("button.chip", { type: "button", "aria-pressed": isChosen(value), disabled: !isAllowed(value), onclick: () => choose(value) }, text),
    )),
  );
}

/** An input whose form is not sent while `complaint` has something to say. @param {Attributes} attributes @param {(input: HTMLInputElement) => string | false} complaint */
export function checkedInput(attributes, complaint) {
  // The browser's own words would be in its language, not the page's.
  const check = (/** @type {{target: HTMLInputElement}} */ { target }) => target.setCustomValidity(complaint(target) || "");
  const input = h("input", { required: true, ...attributes });
  for (const type of ["input", "invalid"]) input.addEventListener(type, /** @type {any} */ (check));
  return input;
}

/** @param {Attributes} attributes */
export function nameInput(attributes) {
  return checkedInput({ name: "name", maxlength: 64, ...attributes }, ({ value }) => !value.trim() && say("Type a name.", "请填一个名字。"));
}

/** Enter in a number field would otherwise send its form, as if the first button had been chosen. @param {KeyboardEvent} event */
export function finishTyping(event) {
  if (event.key !== "Enter" || !(event.target instanceof HTMLInputElement)) return;
  event.preventDefault();
  event.target.blur();
}

/** Text to pass on. It can be selected too, since some browsers give a page no clipboard. @param {string} label @param {string} text */
export function copyable(label, text, rows = 1) {
  /** @param {{currentTarget: HTMLElement}} event */
  async function copy({ currentTarget }) {
    /** @type {HTMLInputElement} */ (currentTarget.previousElementSibling).select();
    try {
      await navigator.clipboard.writeText(text);
      toast(say("Copied.", "已复制。"));
    } catch {
      toast(say("Copy the selected text.", "请复制选中的文字。"));
    }
  }
  return h("div.inline", {},
    rows > 1 ? h("textarea", { readonly: true, rows, "aria-label": label }, text) : h("input", { readonly: true, value: text, "aria-label": label }),
    h("button.button", { type: "button", onclick: copy }, say("Copy", "复制")),
  );
}
