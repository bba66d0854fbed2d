// A club's finished tables.

import { h } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { recall } from "../app/storage.js";
import { counted, dateOf, personName, say, signed } from "../app/words.js";
import { Paged } from "../pieces/paged.js";

/** @import { Api } from "../api/types" */

/** @type {import("./types").MakePart} */
export function results(club, redraw) {
  /** @type {Paged<Api["ClubResult"]>} */
  const list = new Paged(`/v1/clubs/${club.id}/results`, "results");
  return {
    look: () => list.look(),
    draw: () => [
      h("ul.tables", {}, list.rows.map(resultRow)),
      list.moreButton(redraw),
      list.rows.length === 0 && h("p.empty", {}, say("No table has finished yet.", "还没有打完的牌桌。")),
    ],
  };
}

/** @param {Api["ClubResult"]} result */
function resultRow({ table, game, ended_at: endedAt, deals, seats }) {
  const isRated = seats.some((seat) => seat.rating_change !== null);
  const wasThere = seats.some((seat) => seat.player === recall("player") && !seat.left);
  const about = `${dateOf(endedAt)} · ${say(counted(deals, "deal"), `${deals} 局`)}`;
  const title = [h("b", {}, gameName(game)), " ", h("small", {}, about)];
  const inOrder = [...seats].sort((one, other) => Number(other.won) - Number(one.won) || other.score - one.score);
  return h("li.panel.ranking.result", { "data-key": table }, h("table", {},
    h("thead", {}, h("tr", {},
      h("th", { scope: "col" }, wasThere ? h("a", { href: `#/table/${table}` }, title) : title),
      h("th", { scope: "col" }, say("Score", "得分")),
      isRated && h("th", { scope: "col" }, say("Rating", "等级分")),
    )),
    h("tbody", {}, inOrder.map((seat) => h("tr", { class: { own: seat.player === recall("player") } },
      h("th", { scope: "row" },
        (seat.won || seat.left) && h("small", { class: { gain: seat.won } }, seat.won ? say("Won ", "胜 ") : say("Left ", "中途离桌 ")),
        h("bdi", {}, seat.name ? personName(seat.name) : seat.bot ? say("Bot", "机器人") : say("Former player", "已注销")),
      ),
      h("td", {}, signed(seat.score)),
      isRated && h("td", {}, seat.rating_change !== null && change(seat.rating_change)),
    ))),
  ));
}

/** @param {number} points */
function change(points) {
  return h("span", { class: { gain: points > 0, loss: points < 0 } }, signed(points));
}
