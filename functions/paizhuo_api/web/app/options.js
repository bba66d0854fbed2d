// A game's options, as a form or in words. Both come from the JSON Schema that /v1/games gives.

import { call } from "../api/client.js";
import { checkedInput, chips, toggle } from "./controls.js";
import { h } from "./dom.js";
import { duration, lang, listed, say } from "./words.js";

/** @import { GameEntry, OptionSchema, Options, Table } from "../api/types" */

const MOST_CHIPS = 8;

/** @type {GameEntry[] | undefined} */
let games;

/** @returns {Promise<GameEntry[]>} */
export async function serverGames() {
  return (games ??= (await call("GET", "/v1/games")).games);
}

/** Once `serverGames` has answered. @param {string} id */
export function knownGame(id) {
  return games?.find((game) => game.id === id);
}

/**
 * A control for each option that applies, and whether it has been changed. `chosen` holds only what the player has set.
 * @param {GameEntry} game @param {Options} chosen @param {(name: string, value: unknown) => void} set
 */
export function optionFields(game, chosen, set) {
  return applicable(game, chosen).map(([name, schema]) => {
    const value = chosen[name] ?? defaultOf(schema);
    const isAllowed = (/** @type {unknown} */ each) => isInOrder(game, { ...chosen, [name]: each });
    return {
      name,
      changed: value !== defaultOf(schema),
      control: h("div", { "data-key": `${game.id} ${name}` }, field(schema, value, (each) => set(name, each), isAllowed)),
    };
  });
}

/** What to send: the server fills in the rest. @param {GameEntry} game @param {Options} chosen */
export function optionsToSend(game, chosen) {
  const names = applicable(game, chosen).map(([name]) => name);
  return Object.fromEntries(names.filter((name) => name in chosen).map((name) => [name, chosen[name]]));
}

/** A replay has no clock, and a challenge none for a move. @param {Pick<Table, "game" | "options"> & Partial<Pick<Table, "clock" | "hints" | "challenge">>} table */
export async function houseRules({ game: id, options, clock, hints, challenge }) {
  const game = (await serverGames()).find((each) => each.id === id);
  const rows = (game ? applicable(game, options) : []).map(([name, schema]) => [titleOf(schema), inWords(schema, options[name])]);
  if (clock && !challenge) rows.unshift([say("Time for a move", "每步限时"), duration(clock.turn_seconds)]);
  if (hints === false) rows.push([say("Hints", "提示"), say("None", "不提供")]);
  return h("dl.rules", {}, rows.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value))));
}

/** Those that are not as usual. @param {string} id @param {Options} chosen */
export function optionsInWords(id, chosen) {
  const game = knownGame(id);
  return (game ? applicable(game, chosen) : []).filter(([name, schema]) => (chosen[name] ?? defaultOf(schema)) !== defaultOf(schema))
    .map(([name, schema]) => (chosen[name] === true ? titleOf(schema) : titleOf(schema) + say(": ", "：") + inWords(schema, chosen[name])));
}

/** @param {GameEntry} game @param {Options} chosen */
function applicable({ options: { properties } }, chosen) {
  /** @param {[string, unknown]} condition */
  const holds = ([name, value]) => (chosen[name] ?? defaultOf(properties[name])) === value;
  return Object.entries(properties).filter(([, schema]) => Object.entries(schema["x-only-with"] ?? {}).every(holds));
}

/** Whether each option is below any that it must be below. @param {GameEntry} game @param {Options} chosen */
function isInOrder({ options: { properties } }, chosen) {
  const valueOf = (/** @type {string} */ name) => chosen[name] ?? defaultOf(properties[name]);
  return Object.entries(properties).every(([name, { "x-below": higher }]) => {
    const order = (higher && properties[higher].enum) || [];
    return !higher || order.indexOf(valueOf(name)) < order.indexOf(valueOf(higher));
  });
}

/**
 * An option of a type that is not known here keeps its default.
 * @param {OptionSchema} schema @param {any} value @param {(value: unknown) => void} set @param {(value: unknown) => boolean} isAllowed
 */
function field(schema, value, set, isAllowed) {
  const [title, about] = [titleOf(schema), aboutOf(schema)];
  if (schema.type === "boolean") return toggle(title, about, value, set);
  if (schema.items?.enum) return severalOf(schema, schema.items.enum, value, set);
  const values = schema.enum ?? fewNumbers(schema);
  if (values) return chips(title, values.map((each) => [each, inWords(schema, each)]), (each) => each === value, set, about, isAllowed);
  return schema.type === "integer" && h("label.field.beside", {}, h("span.label", {}, title, h("small", {}, about)), wholeNumber(schema, value, set));
}

/** @param {OptionSchema} schema @param {number} value @param {(value: unknown) => void} set */
function wholeNumber({ minimum: min = 0, maximum: max = Infinity }, value, set) {
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => set(target.valueAsNumber);
  return checkedInput({ type: "number", inputmode: "numeric", min, max, value, oninput }, ({ valueAsNumber: typed }) =>
    !(Number.isInteger(typed) && min <= typed && typed <= max) && say(`Type a whole number from ${min} to ${max}.`, `请填 ${min} 到 ${max} 的整数。`),
  );
}

/** @param {OptionSchema} schema @param {string[]} values @param {string[] | undefined} held @param {(value: unknown) => void} set */
function severalOf(schema, values, held, set) {
  /** @type {[string | null, string][]} */
  const choices = [[null, say("As usual", "按惯例")], ...values.map((each) => /** @type {[string, string]} */ ([each, inWords(schema, each)]))];
  return chips(
    titleOf(schema),
    choices,
    (each) => (each === null ? !held : Boolean(held?.includes(each))),
    (each) => set(each === null ? undefined : values.filter((value) => Boolean(held?.includes(value)) !== (value === each))),
    aboutOf(schema),
  );
}

/** @param {OptionSchema} schema */
function fewNumbers({ minimum = 0, maximum = Infinity }) {
  const length = maximum - minimum + 1;
  return length <= MOST_CHIPS ? Array.from({ length }, (_, index) => minimum + index) : null;
}

/** @param {OptionSchema} schema @param {unknown} value @returns {string} */
function inWords(schema, value) {
  if (Array.isArray(value)) return listed(value.map((each) => inWords(schema, each))) || say("None", "无");
  if (typeof value === "boolean") return value ? say("Yes", "是") : say("No", "否");
  return schema["x-labels"]?.[String(value)]?.[lang] ?? String(value);
}

/** @param {OptionSchema} schema */
function titleOf(schema) {
  return say(schema.title, schema["x-title-zh"] ?? schema.title);
}

/** @param {OptionSchema} schema */
function aboutOf(schema) {
  return say(schema.description, schema["x-description-zh"]);
}

/** @param {OptionSchema} schema */
function defaultOf(schema) {
  return schema.default ?? schema["x-default"];
}
