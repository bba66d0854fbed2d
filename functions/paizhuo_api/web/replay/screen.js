// A finished deal with all hands open: #/replay/TABLE/DEAL for those at its table, and #/shared/CODE for anyone.

import { call, getIfChanged } from "../api/client.js";
import { poll } from "../api/polling.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { houseRules, serverGames } from "../app/options.js";
import { attempt, noteOnSheets, sheet } from "../app/overlays.js";
import { say } from "../app/words.js";
import { turnClock } from "../table/dock.js";
import { loadDrawing } from "../table/drawings.js";
import { who } from "../table/seats.js";
import { Adviser } from "./advice.js";
import { openFelt, tableAt, told, would } from "./board.js";
import { showDeals, showScore } from "./deals.js";
import { loadOpenDrawing } from "./games.js";
import { showSharing } from "./sharing.js";
import { Stepper } from "./stepper.js";

/** @import { Action, Table } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Visit } from "../app/main.js" */
/** @import { Replay, Wording } from "./types" */

/**
 * Where a replay is, and what stands around it. `path` is its own in the API, and `sharedPath` that of a deal to
 * which the viewer may make a link.
 * @typedef {{address: string, path: string, at: number, title: Child, firstSeat: number, sharedPath: string | null, tableId?: string,
 *   wayBack?: {href: string, label: string}, banner?: (stepper: Stepper, wording: (action: Action) => Wording) => Child}} Source
 */

/** @param {Visit} visit */
export async function show(visit) {
  const place = whereTo(location.hash);
  const { path, tableId } = place;
  /** @type {Replay} */
  const replay = await call("GET", path);
  const { game, number, seat } = replay;
  await showReplay(visit, replay, {
    ...place,
    title: [tableId ? say("Replay", "复盘") : gameName(game), " ", h("small", {}, say(`Deal ${number}`, `第 ${number} 局`))],
    firstSeat: seat ?? 0,
    sharedPath: seat === null ? null : path,
    wayBack: tableId ? { href: `#/table/${tableId}`, label: say("Back to the table", "回到牌桌") } : undefined,
  });
}

/** @param {Visit} visit @param {Replay} replay @param {Source} source */
export async function showReplay({ root, signal }, replay, { address, path, at, title, firstSeat, sharedPath, tableId = "", wayBack, banner }) {
  const [games, drawing, open] = await Promise.all([serverGames(), loadDrawing(replay.game), loadOpenDrawing(replay.game)]);
  if (signal.aborted) return;
  const { frames } = replay;
  const stepper = new Stepper({ address, at, last: frames.length - 1, stops: open.stops(frames), round: open.ROUND }, draw, signal);
  const adviser = new Adviser(path, draw, signal);
  const hasExpert = games.some(({ id, bot_levels: levels }) => id === replay.game && levels.includes("expert"));
  const ended = tableAt(replay, frames[frames.length - 1], tableId);
  /** The table as it is now, where the player may be due. @type {Table | null} */
  let now = null;

  function showItsScore() {
    const showRules = async () => sheet(say("House rules", "本桌规则"), await houseRules(ended, { withTheRest: true }));
    showScore(ended, drawing, replay, async () => replay, h("div.buttons.foot", {},
      h("button.button", { onclick: attempt(showRules) }, say("House rules", "本桌规则")),
      tableId && h("button.button", { onclick: attempt(() => showDeals(ended, drawing)) }, say("Other deals", "其他各局")),
    ));
  }

  function draw() {
    if (signal.aborted) return;
    const frame = frames[stepper.at];
    const table = tableAt(replay, frame, tableId);
    const move = hasExpert && frame.move?.action.type !== "leave" && frame.move;
    const due = () => now?.decision && [say("Your turn", "轮到你了"), now.decision.deadline && [" · ", turnClock(now)]];
    update(root, h("div.play", {}, h("div.board.replay", {},
      topBar(title, [
        h("button.link", { onclick: showItsScore }, say("Score", "比分")),
        sharedPath && h("button.link", { onclick: attempt(() => showSharing(sharedPath, stepper.at)) }, say("Share", "分享")),
      ], wayBack),
      banner?.(stepper, (action) => open.wording(action, table)),
      now?.decision && h("a.called-back", { href: `#/table/${tableId}` }, h("span", {}, due()), h("b", {}, say("To the table ›", "回牌桌 ›"))),
      openFelt(table, frame, drawing, open, firstSeat),
      h("div.dock", {},
        h("div.inline.move", { "data-about": stepper.at },
          h("p.line", { tabindex: 0, role: "status" }, told(table, frame, drawing, open)),
          move && adviser.button(stepper.at),
        ),
        h("div", { role: "status" }, move &&
          adviser.answer(stepper.at, move.action, (action) => would(table, action, open), move.seat !== table.seat && who(table, move.seat))),
        stepper.controls(),
      ),
    )));
    // Once a slider has been dragged, its attribute no longer moves it.
    root.querySelectorAll("input").forEach((slider) => (slider.valueAsNumber = stepper.at));
    root.querySelector(".moved")?.scrollIntoView({ block: "nearest" });
    noteOnSheets(due);
  }

  document.title = `${say("Replay", "复盘")} · ${gameName(replay.game)}`;
  draw();
  if (tableId && replay.seat !== null && !replay.match_result) watchTable(tableId, (table) => ((now = table), draw()), signal);
}

/** Text that has run on after a shared link is ignored. @param {string} hash */
function whereTo(hash) {
  const [, name, ...parts] = hash.split("/");
  const [id, second, third] = [0, 1, 2].map((at) => parts[at]?.match(/^[0-9a-f]+/)?.[0] ?? "0");
  const frame = (/** @type {string} */ text) => parseInt(text, 10) || 0;
  return name === "shared"
    ? { address: `#/shared/${id}`, path: `/v1/replays/${id}`, tableId: "", at: frame(second) }
    : { address: `#/replay/${id}/${second}`, path: `/v1/tables/${id}/deals/${second}`, tableId: id, at: frame(third) };
}

/** The next deal's clock runs while the last is replayed. @param {string} id @param {(table: Table) => void} seen @param {AbortSignal} signal */
function watchTable(id, seen, signal) {
  /** @type {{body: Table, etag: string | null} | null} */
  let known = null;
  async function look() {
    const fresh = await getIfChanged(`/v1/tables/${id}`, known?.etag ?? null);
    if (fresh.body) known = fresh;
    if (known) seen(known.body);
    return Boolean(fresh.body);
  }
  look().catch(() => {}); // The poll tries again.
  poll(look, { fastestMs: 3000, slowestMs: 15_000, signal, onRefused: () => {} });
}
