// Where the player stands in a challenge, and its ranking. Both wait until they have finished, or it has closed.

import { h } from "../app/dom.js";
import { counted, say, signed } from "../app/words.js";
import { entrantName } from "./words.js";

/** @import { Child } from "../app/dom.js" */
/** @import { Challenge, RankedEntry } from "./types" */

/** @param {Challenge} challenge */
export function standing({ id, you, par, closed, club, entrants, finishers }) {
  if (!you?.rank) return null;
  if (you.score === null) return h("p.aside", {}, say("You did not finish, so you rank last.", "你没有打完，排在最后。"));
  const place = closed
    ? say(`You came #${you.rank} of ${entrants}`, `${entrants} 人中第 ${you.rank} 名`)
    : say(`You are #${you.rank} of ${finishers} so far`, `${finishers} 人中暂列第 ${you.rank}`);
  return h("section.panel.stack.standing", {},
    h("h2", {}, place),
    h("dl.inline", {},
      h("div", {}, h("dt", {}, say("Your score", "你的得分")), h("dd", {}, h("a", { href: `#/entry/${id}/${you.entry}` }, signed(you.score)))),
      h("div", {}, h("dt", {}, say("The expert in your seat", "高手坐你的位置")), h("dd", {}, par === null ? "…" : h("a", { href: `#/entry/${id}/0` }, signed(par)))),
    ),
    h("p", {}, besidePar(you.score, par), closed && club && say(` · ${counted(you.points ?? 0, "club point")}`, ` · 俱乐部积分 +${you.points}`)),
  );
}

/** @param {number} score @param {number | null} par */
function besidePar(score, par) {
  if (par === null) return say("The expert is still playing", "高手还没打完");
  if (score === par) return say("Level with the expert", "与高手打平");
  const by = Math.abs(score - par);
  return score > par ? say(`${by} ahead of the expert`, `比高手多 ${by} 分`) : say(`${by} behind the expert`, `比高手少 ${by} 分`);
}

/** The expert stands where its score would put it, and takes no rank. @param {Challenge} challenge @param {RankedEntry[]} entries @param {boolean} hasMore */
export function ranking({ id, par, you, closed, club }, entries, hasMore) {
  const withPoints = closed && club !== null;
  const heading = (/** @type {string} */ label) => h("th", { scope: "col" }, label);

  /** @param {Pick<RankedEntry, "entry" | "rank" | "score" | "points">} entry @param {Child} name */
  function line({ entry, rank, score, points }, name) {
    return h("tr", { "data-key": entry, class: { own: entry === you?.entry, par: entry === 0 } },
      h("td", {}, rank ?? "–"),
      h("th", { scope: "row" }, score === null ? name : h("a", { href: `#/entry/${id}/${entry}` }, name)),
      h("td", {}, score === null ? h("small", {}, say("not finished", "未打完")) : h("b", {}, signed(score))),
      withPoints && h("td", {}, points ?? "–"),
    );
  }

  const lines = entries.map((entry) => line(entry, entrantName(entry.name)));
  if (par !== null) {
    const beaten = entries.findIndex(({ score }) => score === null || score < par);
    if (beaten >= 0 || !hasMore) {
      lines.splice(beaten < 0 ? lines.length : beaten, 0, line({ entry: 0, rank: null, score: par, points: null }, say("The expert", "高手")));
    }
  }
  return h("div.panel.ranking", {}, h("table", {},
    h("thead", {}, h("tr", {}, heading("#"), heading(say("Player", "玩家")), heading(say("Score", "得分")), withPoints && heading(say("Points", "积分")))),
    h("tbody", {}, lines),
  ));
}
