// The table screen: keeps a feed polled, and draws it whenever it or the player's selection changes.

import { poll } from "../api/polling.js";
import { renewPush } from "../api/push.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { houseRules } from "../app/options.js";
import { sheet } from "../app/overlays.js";
import { say } from "../app/words.js";
import { dock, questionFor } from "./dock.js";
import { loadDrawing } from "./drawings.js";
import { Feed } from "./feed.js";
import { history, linesOf, recap } from "./history.js";
import { lobby } from "./lobby.js";
import { showMenu } from "./menu.js";
import { Player } from "./player.js";
import { pushOffer } from "./push-offer.js";
import { showResult } from "./results.js";

/** @import { TableEvent } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

const WIDE = matchMedia("(min-width: 960px) and (min-height: 521px)");
const LINES_READ_OUT = 8;

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument: id, signal, fail }) {
  const feed = await Feed.open(id);
  const [drawing, rules] = await Promise.all([
    loadDrawing(feed.table.game),
    feed.table.status === "waiting" && houseRules(feed.table),
    feed.loadDetails(),
  ]);
  const player = new Player(feed, drawing, draw);
  const [stage, announcer] = [h("div.screen"), h("div.unseen", { role: "log" })];
  root.append(stage, announcer);

  function draw() {
    if (signal.aborted) return;
    const { table } = feed;
    const hadFocus = stage.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
    const offer = pushOffer(table, draw);
    update(stage, table.status === "waiting" ? lobby(feed, rules && rules.cloneNode(true), offer) : playing(player, offer));
    document.title = (table.decision ? say("Your turn · ", "轮到你 · ") : "") + gameName(table.game);
    if (hadFocus && !stage.querySelector(":focus:enabled, a:focus")) stage.querySelector(".dock")?.querySelector("button")?.focus();
  }

  /** @param {TableEvent[]} news */
  function present(news) {
    if (signal.aborted) return;
    draw();
    feed.markSeen();
    const lines = linesOf(news, feed.table, drawing).slice(-LINES_READ_OUT);
    if (lines.length) announcer.replaceChildren(...lines.map(({ text }) => h("p", {}, text)));
    if (news.some(({ type }) => type === "deal_ended")) showResult(feed, drawing);
  }

  // On a short clock, even the slowest poll must leave the player most of a turn.
  const slowestMs = Math.min(60_000, Math.max(1500, feed.table.clock.turn_seconds * 100));
  const quicken = poll(() => feed.refresh(), { fastestMs: 1500, slowestMs, signal, onRefused: fail });
  feed.onChange = (before, news) => {
    player.follow(before, news);
    present(news);
    quicken();
  };
  present(feed.news);

  window.addEventListener("resize", draw, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && (feed.since = feed.table.cursor), { signal });
  renewPush().catch(() => {}); // It is tried again at the next table.
}

/** @param {Player} player @param {Child} offer */
function playing(player, offer) {
  const { feed, drawing, scene } = player;
  const { game, state, deal } = feed.table;
  const question = questionFor(player);
  const menu = h("button.icon.more", { "aria-label": say("Table menu", "牌桌菜单"), onclick: () => showMenu(feed, drawing) });
  const lookups = (state && drawing.lookups?.(scene)) || [];

  /** Escape, or a tap on the bare felt. @param {KeyboardEvent & {target: Element}} event */
  function putBack({ type, key, target }) {
    if (type === "click" ? !target.closest("button, .picker") : key === "Escape") player.clearPicks();
  }

  return h("div.play", { "data-key": "play", onkeydown: putBack },
    h("div.board", {},
      topBar([gameName(game), " ", deal > 0 && h("small", {}, say(`Deal ${deal}`, `第 ${deal} 局`))], [lookups.map(lookupButton), menu]),
      h("div.felt", { "data-game": game, onclick: putBack },
        h("div.facts", {}, state && drawing.facts(scene)),
        question.panel ?? (state && drawing.felt(scene)),
      ),
      !WIDE.matches && recap(feed, drawing),
      dock(player, question, offer),
    ),
    WIDE.matches && h("aside", { tabindex: 0, "aria-labelledby": "happened" },
      h("h2.unseen", { id: "happened" }, say("What happened", "牌局记录")),
      history(feed, drawing),
    ),
  );
}

/** @param {import("./types").Lookup} lookup */
function lookupButton({ label, title, content }) {
  return h("button.link", { "data-key": label, onclick: () => sheet(title, content()) }, label);
}
