// The host's sheet in the lobby: swap two seats, or free one.

import { call } from "../api/client.js";
import { postOnce } from "../api/seating.js";
import { h, update } from "../app/dom.js";
import { GAMES } from "../app/games.js";
import { attempt, confirmFirst, sheet } from "../app/overlays.js";
import { isolated, personName, say, seatName } from "../app/words.js";

/** @param {import("../table/feed.js").Feed} feed */
export function showSeats(feed) {
  const { body, close, signal } = sheet(say("Arrange the seats", "安排座位"));
  /** The seat that is to change places. @type {number | null} */
  let moving = null;

  /** @param {number} seat */
  function nameAt(seat) {
    const awaited = feed.table.awaited.find((each) => each.seat === seat);
    return awaited && !feed.table.seats[seat] ? personName(awaited.name) : seatName(feed.table.seats[seat], seat);
  }

  /** @param {number | null} seat */
  function pick(seat) {
    moving = seat;
    draw();
  }

  /** @param {number} seat */
  async function swapWith(seat) {
    await postOnce(`${feed.path}/seats`, { swap: [moving, seat] });
    moving = null;
    await feed.reload();
  }

  /** It names the player, so whoever may have the seat by then is spared. @param {number} seat */
  async function remove(seat) {
    const player = feed.table.seats[seat]?.player;
    const send = () => call("DELETE", `${feed.path}/seats/${seat}?player=${player ?? ""}`).then(() => feed.reload());
    if (!player) return send();
    const name = isolated(nameAt(seat));
    confirmFirst(say("Remove", "请离"), say(`${name} is told, and cannot sit at this table again.`, `会通知 ${name}，对方不能再坐这桌。`), send);
  }

  /** @param {number} seat */
  function buttonsAt(seat) {
    const { seats, seat: own, awaited } = feed.table;
    if (moving === seat) return h("button.button", { onclick: () => pick(null) }, say("Cancel", "取消"));
    if (moving !== null) return h("button.button.primary", { onclick: attempt(() => swapWith(seat)) }, seats[seat] ? say("Swap", "对调") : say("To here", "换到这里"));
    return [
      seats[seat] && seat !== own && h("button.button.risky", { onclick: attempt(() => remove(seat)) }, say("Remove", "请离")),
      (seats[seat] || awaited.some((each) => each.seat === seat)) && h("button.button", { onclick: () => pick(seat) }, say("Move", "换座")),
    ];
  }

  function draw() {
    const { status, seats, seat: own, host, game, options } = feed.table;
    if (status !== "waiting" || own !== host) return close();
    const sides = GAMES.get(game)?.partners?.(options) ? say("Odd seats play against even seats.", "单数座位一家，双数座位一家。") : say("Play goes round in this order.", "按座位号轮流出牌。");
    update(body,
      h("p.note", { role: "status" }, moving === null ? sides : say(`Where should ${isolated(nameAt(moving))} sit?`, `把 ${isolated(nameAt(moving))} 换到哪里？`)),
      h("ol.arranging", {}, seats.map((sitter, seat) =>
        h("li.inline", { "data-about": `${seat} ${sitter?.player}`, "aria-label": nameAt(seat), class: { moving: seat === moving } },
          h("span.tag", {}, seat + 1), h("bdi", {}, nameAt(seat)), buttonsAt(seat)),
      )),
    );
  }

  draw();
  feed.watch(draw, signal);
}
