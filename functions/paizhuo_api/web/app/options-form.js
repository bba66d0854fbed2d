// Choosing a game's rules: its presets first, and every option that applies folded away behind them.

import { checkedInput, chips, toggle } from "./controls.js";
import { h } from "./dom.js";
import { aboutOf, inWords, isSame, optionsInWords, saying, settle, titleOf } from "./options.js";
import { lang, listed, say } from "./words.js";

/** @import { Api, GameEntry, OptionSchema, Options } from "../api/types" */
/** @import { Setting } from "./options.js" */

const MOST_CHIPS = 11;

export class OptionsForm {
  #isUnfolded = false;
  /** A number that has been typed stays in its box until the box is replaced. */
  #resets = 0;

  /**
   * @param {GameEntry} game @param {Options} chosen what the player has set, which is changed in place
   * @param {() => void} redraw @param {Options} [fixed] options that are not the player's to choose
   */
  constructor(game, chosen, redraw, fixed = {}) {
    this.game = game;
    this.chosen = Object.assign(chosen, fixed);
    this.redraw = redraw;
    this.fixed = fixed;
  }

  draw() {
    const { game, chosen, fixed } = this;
    const presets = game.presets.filter(({ options }) => !Object.keys(options).some((name) => name in fixed));
    const preset = presets.find((each) => this.#isAt(each));
    const settings = settle(game, chosen);
    const offered = settings.filter(({ name, applies }) => applies && !(name in fixed));
    const shown = offered.filter(({ name }) => this.#isUnfolded || preset?.adjustable.includes(name));
    return h("div.panel.options", { "data-key": game.id },
      h("div.field", { role: "group", "aria-label": say("Rules", "规则") },
        h("div.chips", {}, presets.map((each) =>
          h("button.chip", { type: "button", "aria-pressed": each === preset, onclick: () => this.#startFrom(each) }, each.name[lang]))),
        h("p.note", {}, preset?.about[lang] ?? [say("Your own rules: ", "自定规则："), h("b", {}, optionsInWords(game.id, chosen, fixed).join(" · "))]),
      ),
      settings.map((each) => shown.includes(each) && h("div", { "data-key": `${each.name} ${this.#resets}` }, this.#field(each), this.#ruledOut(each, settings))),
      shown.length < offered.length && h("button.link", { type: "button", onclick: () => this.#unfold() }, say("More options", "更多选项")),
    );
  }

  #unfold() {
    this.#isUnfolded = true;
    this.redraw();
  }

  /** @param {Api["PresetEntry"]} preset */
  #startFrom({ options }) {
    for (const name of Object.keys(this.chosen)) delete this.chosen[name];
    Object.assign(this.chosen, options, this.fixed);
    this.#resets++;
    this.redraw();
  }

  /** @param {Api["PresetEntry"]} preset */
  #isAt({ options, adjustable }) {
    const adjusted = Object.fromEntries(adjustable.map((name) => [name, this.chosen[name]]));
    const wanted = settle(this.game, { ...options, ...adjusted, ...this.fixed });
    return settle(this.game, this.chosen).every(({ value }, at) => isSame(value, wanted[at].value));
  }

  /** What the player had chosen and this option rules out, said where they have just tapped. @param {Setting} decider @param {Setting[]} settings */
  #ruledOut(decider, settings) {
    /** @type {(name: string) => string} */
    const blamed = (name) => {
      const { applies, deciders } = /** @type {Setting} */ (settings.find((each) => each.name === name));
      return applies ? name : blamed(deciders[0]);
    };
    const lost = settings.filter(({ name, value, deciders }) => name in this.chosen && !isSame(this.chosen[name], value) && deciders.length > 0 && blamed(deciders[0]) === decider.name);
    const [these, cause] = [listed(lost.map(({ name, schema }) => saying({ schema, value: this.chosen[name] }))), saying(decider)];
    return lost.length > 0 && h("p.aside", { role: "status" }, say(`“${cause}” rules out what you had chosen: ${these}.`, `选了“${cause}”，就不能用：${these}。`));
  }

  /** An option of a type that is not known here keeps its default. @param {Setting} setting */
  #field({ name, schema, value, usual, choices }) {
    const set = (/** @type {unknown} */ each) => {
      if (isSame(each, usual)) delete this.chosen[name];
      else this.chosen[name] = each;
      this.redraw();
    };
    const [title, about] = [titleOf(schema), aboutOf(schema)];
    if (schema.type === "boolean") return toggle(title, about, value, set);
    const worded = (/** @type {unknown[]} */ all) => all.map((each) => /** @type {[unknown, string]} */ ([each, inWords(schema, each)]));
    const several = schema.items?.enum;
    if (several) {
      const flip = (/** @type {unknown} */ flipped) => set(several.filter((each) => value.includes(each) !== (each === flipped)));
      return chips(title, worded(several), (each) => value.includes(each), flip, about);
    }
    const number = schema.anyOf?.[0] ?? schema;
    const values = choices ?? schema.enum ?? fewNumbers(number);
    if (values) return chips(title, worded(values), (each) => each === value, set, about, (each) => isInOrder(this.game, { ...this.chosen, [name]: each }));
    return number.type === "integer" && h("label.field.beside", {}, h("span.label", {}, title, h("small", {}, about)), wholeNumber(number, value, usual, set));
  }
}

/** Whether each option is below any that it must be below. @param {GameEntry} game @param {Options} chosen */
function isInOrder(game, chosen) {
  const settings = settle(game, chosen);
  return settings.every(({ value, schema }) => {
    const higher = settings.find(({ name }) => name === schema["x-below"]);
    return !higher?.schema.enum || higher.schema.enum.indexOf(value) < higher.schema.enum.indexOf(higher.value);
  });
}

/** @param {Partial<OptionSchema>} schema @param {number} value @param {number} usual @param {(value: number) => void} set */
function wholeNumber({ minimum: min = 0, maximum: max = Infinity, multipleOf: step = 1 }, value, usual, set) {
  const fits = (/** @type {number} */ typed) => typed % step === 0 && min <= typed && typed <= max;
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => fits(target.valueAsNumber) && set(target.valueAsNumber);
  const wanted = step === 1 ? say(`Type a whole number from ${min} to ${max}.`, `请填 ${min} 到 ${max} 的整数。`)
    : say(`Type a multiple of ${step} from ${min} to ${max}.`, `请填 ${min} 到 ${max} 之间 ${step} 的倍数。`);
  return checkedInput({ type: "number", inputmode: "numeric", min, max, step, value, oninput, "data-key": usual }, ({ valueAsNumber }) => !fits(valueAsNumber) && wanted);
}

/** @param {Partial<OptionSchema>} schema */
function fewNumbers({ minimum = 0, maximum = Infinity, multipleOf = 1 }) {
  const length = (maximum - minimum) / multipleOf + 1;
  return length <= MOST_CHIPS ? Array.from({ length }, (_, index) => minimum + index * multipleOf) : null;
}
