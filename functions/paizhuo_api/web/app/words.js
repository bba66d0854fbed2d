// The page's two languages. Each text is written in both, where it is used.

import { unmistakable } from "./names.js";
import { recall } from "./storage.js";

/** @type {"en" | "zh"} */
export const lang = recall("lang") ?? (navigator.language.startsWith("zh") ? "zh" : "en");

/** For dates and the like: the browser's own way of writing the page's language, if it has one. */
export const locale = navigator.languages.find((each) => each.startsWith(lang)) ?? (lang === "zh" ? "zh-CN" : "en-GB");

/** @template T @param {T} en @param {T} zh */
export function say(en, zh) {
  return lang === "zh" ? zh : en;
}

/** An English count, such as "1 card" or "2 cards". @param {number} count @param {string} noun */
export function counted(count, noun) {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/** @param {number} amount */
export function signed(amount) {
  return amount > 0 ? `+${amount}` : String(amount).replace("-", "−");
}

/** @param {string[]} items */
export function listed(items) {
  return items.join(say(", ", "、"));
}

/** A name within plain text, whose direction of writing cannot spill over. @param {string} name */
export function isolated(name) {
  return `\u2068${name}\u2069`;
}

/** The time of day if that is today, and otherwise the date. @param {string} timestamp */
export function dateOf(timestamp) {
  const [then, now] = [new Date(timestamp), new Date()];
  if (then.toDateString() === now.toDateString()) return say("today ", "今天 ") + then.toLocaleTimeString(locale, { timeStyle: "short" });
  return then.toLocaleDateString(locale, { day: "numeric", month: "short", year: then.getFullYear() === now.getFullYear() ? undefined : "numeric" });
}

/** The day and the time of day, for what is near. @param {string} timestamp */
export function momentOf(timestamp) {
  return new Date(timestamp).toLocaleString(locale, { weekday: "short", day: "numeric", month: "short", hour: "numeric", minute: "2-digit" });
}

/** A length of time, to the nearest of its largest unit. @param {number} seconds @param {"long" | "short"} [unitDisplay] */
export function duration(seconds, unitDisplay = "long") {
  /** @param {number} size @param {string} unit @param {string} zh */
  function inUnits(size, unit, zh) {
    const count = Math.round(seconds / size);
    return say(count.toLocaleString("en", { style: "unit", unit, unitDisplay }), `${count} ${zh}`);
  }
  if (seconds >= 48 * 3600) return inUnits(24 * 3600, "day", "天");
  if (seconds >= 3570) return inUnits(3600, "hour", "小时");
  return seconds >= 100 || seconds === 60 ? inUnits(60, "minute", "分钟") : inUnits(1, "second", "秒");
}

/** Any other bot is a player's program. An invite's seats have no ids to tell them by. @param {import("../api/types").Seat | null} seat */
export function isServersBot(seat) {
  return Boolean(seat?.bot && ("player" in seat ? !seat.player : seat.name === "Bot"));
}

/** Away from a seat, where nothing says whether the player is a program. @param {string} name */
export function personName(name) {
  return unmistakable(name, (text) => say(`Player “${text}”`, `玩家「${text}」`));
}

/** @param {import("../api/types").Seat | null} seat @param {number} number */
export function seatName(seat, number) {
  if (!seat) return say("Empty seat", "空位");
  if (seat.par) return say("The expert", "高手");
  if (seat.level) return say(`Expert ${number + 1}`, `高手${number + 1}`);
  if (isServersBot(seat)) return say(`Bot ${number + 1}`, `机器人${number + 1}`);
  if (seat.bot) return say(`${seat.name} (bot)`, `${seat.name}（机器人）`);
  if (seat.name === null) return say("Former player", "已注销");
  return unmistakable(seat.name, (text) => say(`Human “${text}”`, `真人「${text}」`));
}
