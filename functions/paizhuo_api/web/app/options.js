// A game's options: which apply, and in words. All of it comes from the JSON Schema that /v1/games gives.

import { call } from "../api/client.js";
import { h } from "./dom.js";
import { duration, lang, listed, say } from "./words.js";

/** @import { GameEntry, OptionSchema, Options, Table } from "../api/types" */

/**
 * An option as it stands among the others. `choices` narrows the schema's, and `deciders` are the options that narrow or rule it out.
 * @typedef {{name: string, schema: OptionSchema, value: any, usual: any, applies: boolean, choices?: unknown[], deciders: string[]}} Setting
 */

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

/** A choice that cannot apply gives way to the default. An option comes after any that decide it. @param {GameEntry} game @param {Options} chosen @returns {Setting[]} */
export function settle(game, chosen) {
  /** @type {Options} */
  const values = {};
  const unmet = (/** @type {Options} */ conditions) => Object.keys(conditions).filter((name) => ![conditions[name]].flat().includes(values[name]));
  return Object.entries(game.options.properties).map(([name, schema]) => {
    const here = schema["x-cases"]?.find(({ when }) => unmet(when).length === 0);
    const deciders = here ? Object.keys(here.when) : unmet(schema["x-only-with"] ?? {});
    const applies = here ? here.values?.length !== 1 : deciders.length === 0;
    const usual = here?.default ?? schema.default ?? schema["x-default"];
    const fits = applies && (here?.values?.includes(chosen[name]) ?? true);
    values[name] = fits ? (chosen[name] ?? usual) : usual;
    return { name, schema, value: values[name], usual, applies, choices: here?.values, deciders };
  });
}

/** @param {unknown} one @param {unknown} other */
export function isSame(one, other) {
  return String(one) === String(other);
}

/**
 * Those that are not as usual: the server fills in the rest.
 * @param {GameEntry} game @param {Options} chosen @param {Options} [overruled] a club's, which it would fill in first
 */
export function optionsToSend(game, chosen, overruled = {}) {
  const sent = settle(game, chosen).filter(({ name, value, usual, applies }) => applies && (name in overruled || !isSame(value, usual)));
  return Object.fromEntries(sent.map(({ name, value }) => [name, value]));
}

/** Those that are not as usual. @param {string} id @param {Options} chosen @param {Options} [but] */
export function optionsInWords(id, chosen, but = {}) {
  const game = knownGame(id);
  return (game ? settle(game, chosen) : []).filter(({ name, value, usual }) => !isSame(value, usual) && !(name in but)).map(saying);
}

/**
 * The rules that are not as usual, each explained. A replay has no clock, and a challenge none for a move.
 * @param {Pick<Table, "game" | "options"> & Partial<Pick<Table, "clock" | "hints" | "challenge">> & {closes_at?: string}} table
 */
export async function houseRules({ game: id, options, clock, hints, challenge, closes_at: closes }, { withTheRest = false } = {}) {
  const game = (await serverGames()).find((each) => each.id === id);
  const fixed = (challenge || closes) && game ? game.one_deal : {};
  const settings = (game ? settle(game, options) : []).filter(({ name, applies }) => applies && !(name in fixed));
  const unusual = settings.filter(({ value, usual }) => !isSame(value, usual));
  const row = (/** @type {string} */ term, /** @type {string} */ value) => h("div", {}, h("dt", {}, term), h("dd", {}, value));
  return h("dl.rules", {},
    unusual.map((each) => h("div.unusual", {}, h("dt", {}, saying(each)), h("dd", {}, aboutOf(each.schema)))),
    game && unusual.length === 0 && row(say("Rules", "规则"), game.presets[0].name[lang]),
    clock && !challenge && row(say("Time for a move", "每步限时"), duration(clock.turn_seconds)),
    hints === false && row(say("Hints", "提示"), say("None", "不提供")),
    withTheRest && settings.filter((each) => !unusual.includes(each)).map(({ schema, value }) => row(titleOf(schema), inWords(schema, value))),
  );
}

/** An option at its value, as players say it. @param {{schema: OptionSchema, value: unknown}} setting */
export function saying({ schema, value }) {
  const { [String(value)]: own, "*": any } = schema["x-sayings"] ?? {};
  const words = (own ?? any)?.[lang].replace("{}", inWords(schema, value));
  return words ?? (value === true ? titleOf(schema) : titleOf(schema) + say(": ", "：") + inWords(schema, value));
}

/** @param {OptionSchema} schema @param {unknown} value @returns {string} */
export function inWords(schema, value) {
  if (Array.isArray(value)) return listed(value.map((each) => inWords(schema, each))) || say("None", "无");
  if (typeof value === "boolean") return value ? say("Yes", "是") : say("No", "否");
  return schema["x-labels"]?.[String(value)]?.[lang] ?? String(value);
}

/** @param {OptionSchema} schema */
export function titleOf(schema) {
  return say(schema.title, schema["x-title-zh"] ?? schema.title);
}

/** @param {OptionSchema} schema */
export function aboutOf(schema) {
  return say(schema.description, schema["x-description-zh"]);
}
