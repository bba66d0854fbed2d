// Who sits where. The viewer is at the bottom, and play passes anticlockwise, so the next seat is on the right.

import { h } from "../app/dom.js";
import { GAMES } from "../app/games.js";
import { attempt } from "../app/overlays.js";
import { isServersBot, personName, say, seatName } from "../app/words.js";

/** @import { Invite, Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

/** Below the last of these the table could not be read, so the page scrolls instead. */
const RING_PERCENTS = ["100", "95", "90", "85", "80", "75"];

/** @param {Table<any, any>} table @param {number} seat */
export function nameOf(table, seat) {
  return seat === table.seat ? say("You", "你") : seatName(table.seats[seat], seat);
}

/** @param {Table<any, any>} table @param {number} seat */
export function isThinking({ seats, waiting_for: due }, seat) {
  return due.includes(seat) && Boolean(seats[seat]?.level);
}

/** Whether only experts can be holding the table up, though a secret round does not say who is. @param {Table<any, any>} table */
export function awaitsExperts({ status, decision, asleep, paused_until: pausedUntil, seats, seat: own, waiting_for: due }) {
  const others = due.length ? due.map((seat) => seats[seat]) : seats.filter((seat, number) => number !== own && (!isServersBot(seat) || seat?.level));
  return status === "playing" && !decision && !asleep && !pausedUntil && others.length > 0 && others.every((seat) => seat?.level);
}

/** A name within a sentence, whose direction of writing cannot spill over. @param {Table<any, any>} table @param {number} seat */
export function who(table, seat) {
  return h("bdi.who", {}, nameOf(table, seat));
}

/** @param {Table<any, any>} table @param {number[]} seats */
export function whoAll(table, seats) {
  return seats.map((seat, at) => [at > 0 && say(", ", "、"), at > 0 ? whom(table, seat) : who(table, seat)]);
}

/** As `who`, but not at the start of the sentence. @param {Table<any, any>} table @param {number} seat */
export function whom(table, seat) {
  return seat === table.seat ? h("bdi.who", {}, say("you", "你")) : who(table, seat);
}

/**
 * @param {{seats: unknown[], seat: number | null, arrange?: (draw: (seat: number) => Child, centre: Child) => Child}} table
 *   A replay brings its own arrangement, which has room for every hand.
 * @param {(seat: number) => Child} draw what lies at a seat
 * @param {Child} [centre]
 */
export function ring({ seats, seat: viewer, arrange }, draw, centre) {
  if (arrange) return arrange(draw, centre);
  const [own, ...others] = seats.map((_, offset) => ((viewer ?? 0) + offset) % seats.length);
  const aSide = Math.floor(others.length / 2);
  /** @param {string} side @param {number[]} numbers */
  const along = (side, numbers) => h(`div.side.${side}`, {}, numbers.map((seat) =>
    h("div.place", { role: "group", "aria-label": say(`Seat ${seat + 1}`, `${seat + 1} 号位`) }, draw(seat)),
  ));
  return h("div.ring", { "data-seats": seats.length, class: { crowded: seats.length > 4 } },
    along("right", others.slice(0, aSide)),
    along("top", others.slice(aSide, others.length - aSide)),
    along("left", others.slice(others.length - aSide)),
    along("bottom", [own]),
    h("div.centre", {}, centre),
  );
}

/** Shrinks the seats, and all that lies before them, until the hand covers none of it. @param {Element} stage */
export function fitRing(stage) {
  const shown = stage.querySelector(".board .ring");
  if (!(shown instanceof HTMLElement)) return;
  for (const percent of RING_PERCENTS) {
    shown.dataset.percent = percent;
    if (stage.scrollHeight <= innerHeight) return;
  }
}

/**
 * A seat's name plate. `team` colours it, and `role` is a badge, such as the dealer's.
 * @param {Table<any, any>} table @param {number} seat
 * @param {{note?: Child, team?: "ours" | "theirs" | null, role?: Child}} [details]
 */
export function plate(table, seat, { note, team, role } = {}) {
  const active = table.waiting_for.includes(seat);
  const thinking = isThinking(table, seat);
  return h("div.plate", { "data-team": team, class: { active, thinking } },
    h("span.avatar", { "aria-hidden": true, class: { robot: table.seats[seat]?.bot } }, initial(table, seat)),
    h("span.label", {}, who(table, seat), h("small", {}, role && h("span.role", {}, role), note)),
    team && table.seat !== null && seat !== table.seat &&
      h("span.unseen", {}, team === "ours" ? say("on your side", "队友") : say("against you", "对手")),
    active && h("span.unseen", {}, thinking ? say("thinking", "思考中") : say("to play", "正在出牌")),
  );
}

/**
 * A table that is still filling. An empty seat is a button.
 * @param {Invite & Partial<Pick<Table, "awaited">>} table @param {number | null} viewer @param {(seat: number) => Promise<unknown>} sit
 */
export function waitingRoom(table, viewer, sit) {
  const taken = table.seats.filter(Boolean).length;
  /** @param {number} seat */
  function place(seat) {
    const sitter = table.seats[seat];
    const awaited = table.awaited?.find((each) => each.seat === seat);
    if (awaited) return h("div.plate.free", {}, h("span.label", {}, h("bdi.who", {}, personName(awaited.name)), h("small", {}, say("invited", "已邀请"))));
    if (!sitter) return h("button.plate.free", { onclick: attempt(() => sit(seat)) }, say("Sit here", "坐这里"));
    const notes = [seat === viewer && say("you", "你"), seat === table.host && say("host", "桌主")];
    return h("div.plate", {},
      h("span.avatar", { "aria-hidden": true, class: { robot: sitter.bot } }, initial(table, seat)),
      h("span.label", {}, h("bdi.who", {}, seatName(sitter, seat)), h("small", {}, notes.filter(Boolean).join(" · "))),
    );
  }
  return h("div.felt.waiting", { "data-game": table.game },
    ring({ seats: table.seats, seat: viewer }, place, h("p.count", {},
      `${taken}/${table.seats.length}`,
      h("small", {}, GAMES.get(table.game)?.partners?.(table.options)),
    )),
  );
}

/** @param {Invite} table @param {number} seat */
function initial({ seats }, seat) {
  const sitter = seats[seat];
  if (sitter?.bot) return "";
  const [first = "?"] = sitter?.name || sitter?.par ? seatName(sitter, seat) : "";
  return first.toUpperCase();
}
