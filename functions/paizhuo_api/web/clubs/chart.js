// A player's rating over time.

import { h, svg } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { sheet } from "../app/overlays.js";
import { counted, dateOf, isolated, personName, say } from "../app/words.js";
import { Paged } from "../pieces/paged.js";

/** @typedef {import("../api/types").Api["RatingPoint"]} Point */

const NEWCOMER = 1500;
const MOST_POINTS = 200;
const MOST_DOTS = 30;
const [WIDTH, HEIGHT] = [320, 190];
const PLOT = { left: 40, right: 310, top: 10, bottom: 165 };

/** @param {import("./types").Club} club @param {{player: string, name: string}} who @param {string} game */
export async function showRatings(club, { player, name }, game) {
  /** @type {Paged<Point>} */
  const list = new Paged(`/v1/clubs/${club.id}/members/${player}/ratings?game=${game}`, "ratings");
  await list.look();
  await list.more(MOST_POINTS - list.rows.length);
  const points = [...list.rows].reverse();
  sheet(`${isolated(personName(name))} · ${gameName(game)}`, points.length === 0
    ? h("p", {}, say("No rated table yet. A table is rated when no bot sits down.", "还没有算等级分的牌桌。没有机器人入座的牌桌才算。"))
    : history(points, !list.next));
}

/** @param {Point[]} points oldest first @param {boolean} isWhole */
function history(points, isWhole) {
  const earned = [...(isWhole ? [NEWCOMER] : []), ...points.map(({ rating }) => rating)];
  const facts = [
    [say("All-time rating", "总榜等级分"), earned[earned.length - 1]],
    [say("Highest", "最高"), Math.max(...earned)],
    [say("Lowest", "最低"), Math.min(...earned)],
  ];
  const span = isWhole
    ? say(`From ${NEWCOMER}, over ${counted(points.length, "rated table")}.`, `从 ${NEWCOMER} 分起，共 ${points.length} 桌。`)
    : say(`The last ${points.length} rated tables.`, `最近 ${points.length} 桌。`);
  return [
    h("div.panel", {}, chart(earned, points[0].at, points[points.length - 1].at)),
    h("p.note", {}, span),
    h("dl.panel.rules", {}, facts.map(([term, value]) => h("div", {}, h("dt", {}, term), h("dd", {}, value)))),
  ];
}

/** One step to a table, so that a busy evening is as easy to read as a quiet month. @param {number[]} ratings @param {string} from @param {string} to */
function chart(ratings, from, to) {
  const [least, most] = [Math.min(...ratings), Math.max(...ratings)];
  const step = [10, 25, 50, 100, 250].find((each) => most - least <= 4 * each) ?? 500;
  const [low, high] = [Math.ceil(least / step - 1) * step, Math.floor(most / step + 1) * step];
  const ticks = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const x = (/** @type {number} */ index) => PLOT.left + ((PLOT.right - PLOT.left) * index) / (ratings.length - 1);
  const y = (/** @type {number} */ rating) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * (rating - low)) / (high - low);
  const [first, last] = [ratings[0], ratings[ratings.length - 1]];
  return svg("svg.chart", { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": say(`Rating from ${first} to ${last}`, `等级分从 ${first} 到 ${last}`) },
    ticks.map((tick) => [
      svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(tick), y2: y(tick) }),
      svg("text", { x: PLOT.left - 6, y: y(tick) + 4, "text-anchor": "end" }, tick),
    ]),
    svg("polyline", { points: ratings.map((rating, index) => `${x(index)},${y(rating)}`).join(" ") }),
    ratings.map((rating, index) => (ratings.length <= MOST_DOTS || index === ratings.length - 1) && svg("circle", { cx: x(index), cy: y(rating), r: 3 })),
    svg("text", { x: PLOT.left, y: HEIGHT - 6 }, dateOf(from)),
    dateOf(to) !== dateOf(from) && svg("text", { x: PLOT.right, y: HEIGHT - 6, "text-anchor": "end" }, dateOf(to)),
  );
}
