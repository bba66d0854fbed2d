// The table screen: keeps a feed up to date, and draws it whenever it or the player's selection changes.

import { poll } from "../api/polling.js";
import { renewPush } from "../api/push.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { houseRules, serverGames } from "../app/options.js";
import { closeSheets, noteOnSheets, sheet, toast } from "../app/overlays.js";
import { say } from "../app/words.js";
import { watchTalk } from "../talk/button.js";
import { dock, questionFor, turnClock } from "./dock.js";
import { loadDrawing } from "./drawings.js";
import { Feed } from "./feed.js";
import { headline, history, linesOf, list, recap } from "./history.js";
import { lobby, watchWaitForHost } from "./lobby.js";
import { showMenu } from "./menu.js";
import { watchOtherTables } from "./next-table.js";
import { Picks } from "./picks.js";
import { Playback } from "./playback.js";
import { Player } from "./player.js";
import { pushOffer } from "./push-offer.js";
import { rematchNote, showResult } from "./results.js";
import { watchVotes } from "./running.js";
import { awaitsExperts, fitRing } from "./seats.js";

/** @import { TableEvent } from "../api/types" */
/** @import { Child } from "../app/dom.js" */
/** @import { Question, Scene } from "./types" */

/**
 * What the board shows: the table as it is, or a step of a playback. Unless it `isCurrent`, the scene's state is
 * missing or behind, and is not drawn.
 * @typedef {{scene: Scene, question: Question, isCurrent: boolean, strip: Child, log: () => Child}} Moment
 */

const WIDE = matchMedia("(min-width: 960px) and (min-height: 521px)");
const LINES_READ_OUT = 8;
const ANSWERS = ".dock :not(.offer *, .told *, .nudge)";

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument: id, signal, fail }) {
  const feed = await Feed.open(id, signal);
  const [drawing, rules] = await Promise.all([
    loadDrawing(feed.table.game),
    feed.table.status === "waiting" && houseRules(feed.table),
    feed.loadDetails(),
    serverGames(),
  ]);
  if (signal.aborted) return;
  const player = new Player(feed, drawing, draw);
  const [stage, announcer] = [h("div.screen"), h("div.unseen", { role: "log" })];
  root.append(stage, announcer);

  /** @type {Playback | null} */
  let playback = null;
  const nextTable = watchOtherTables(feed, draw, signal);
  const proposal = watchVotes(feed, draw, signal);
  watchWaitForHost(feed, draw, signal);
  const talkButton = watchTalk(feed, draw, signal);

  function draw() {
    if (signal.aborted) return;
    const { table } = feed;
    const hadFocus = stage.contains(document.activeElement) && document.activeElement?.matches(":focus-visible");
    const offer = pushOffer(table, draw);
    update(stage, table.status === "waiting"
      ? lobby(feed, rules && rules.cloneNode(true), offer, talkButton())
      : board(player, playback ? replaying(player, playback, showScore) : live(player), { pushOffer: offer, nextTable: nextTable(), proposal: proposal(), talk: talkButton() }));
    fitRing(stage);
    noteOnSheets(() => table.decision?.deadline ? [say("Your turn ", "轮到你 "), turnClock(table)] : rematchNote(table));
    document.title = (table.decision ? say("Your turn · ", "轮到你 · ") : "") + gameName(table.game);
    if (hadFocus && !stage.querySelector(":focus:enabled, a:focus")) [...stage.getElementsByTagName("button")].find((each) => each.matches(ANSWERS))?.focus();
  }

  function showScore() {
    playback?.stop();
    playback = null;
    draw();
    showResult(feed, drawing);
  }

  /** @param {TableEvent[]} news */
  function present(news) {
    draw();
    feed.markSeen();
    const lines = linesOf(news, feed.table, drawing).slice(-LINES_READ_OUT);
    if (lines.length) announcer.replaceChildren(...lines.map(({ text }) => h("p", {}, text)));
    if (!playback && news.some(({ type }) => type === "deal_ended" || (type === "table_ended" && feed.table.result))) showScore();
  }

  // On a short clock, even the slowest poll must leave the player most of a turn.
  const slowestMs = Math.min(60_000, Math.max(1500, feed.table.clock.turn_seconds * 100));
  // With a socket, every third look still falls just after a deadline, and so ends that turn sooner than the sweep.
  const quietMs = Math.min(60_000, (feed.table.clock.turn_seconds + 1) * 333);
  const { listener } = feed;
  if (feed.table.seat === null) listener.stop(); // A spectator is not signalled.
  const isImminent = () => awaitsExperts(feed.table);
  const quicken = poll(() => feed.refresh(), { fastestMs: 1500, slowestMs, quietMs, listener, isImminent, signal, onRefused: fail });
  feed.watch((before, news) => {
    player.follow(before, news);
    if (before.status === "playing" && before.bot_level !== feed.table.bot_level) {
      toast(say("Experts have been turned off here, so normal bots play on in their seats.", "这里已关闭高手机器人，改由普通机器人接着打。"));
    }
    if (!playback && (playback = Playback.of(before, news, drawing))) {
      closeSheets();
      playback.start(feed.table.decision?.deadline, draw, showScore);
    }
    present(news);
    quicken();
  }, signal);
  present(feed.news);

  signal.addEventListener("abort", () => playback?.stop());
  window.addEventListener("resize", draw, { signal });
  document.addEventListener("visibilitychange", () => document.hidden && (feed.since = feed.table.cursor), { signal });
  renewPush().catch(() => {}); // It is tried again at the next table.
}

/** @param {Player} player @returns {Moment} */
function live(player) {
  const { feed, drawing, scene } = player;
  const strip = !WIDE.matches && recap(feed, drawing);
  return { scene, question: questionFor(player), isCurrent: Boolean(feed.table.state), strip, log: () => history(feed, drawing) };
}

/** A game that cannot move its table along shows each step in words. @param {Player} player @param {Playback} playback @param {() => void} skip @returns {Moment} */
function replaying({ drawing, scene }, { table, shown, latest }, skip) {
  const lines = linesOf(latest, table, drawing);
  const question = {
    prompt: drawing.advance ? h("span.line", {}, lines.at(-1)?.text) : say("The rest of the deal", "本局余下的牌"),
    buttons: h("button.button", { "data-key": "skip", onclick: skip }, say("Skip to the score", "跳到结算")),
    panel: drawing.advance ? null : h("div.picker", {}, list(lines)),
  };
  const notable = headline(shown, table, drawing)?.text;
  const strip = h("div.recap", {}, h("span.lines", {}, h("span.line.notable", {}, notable)), h("span.tag", {}, say("Replay", "回放")));
  const still = { ...scene, table, picks: new Picks(() => {}), lookingBack: false };
  const log = () => list(linesOf(shown, table, drawing).reverse(), { reversed: true });
  return { scene: still, question, isCurrent: Boolean(drawing.advance), strip, log };
}

/** @param {Player} player @param {Moment} moment @param {import("./dock.js").Asides & {talk: Child}} asides */
function board(player, { scene, question, strip, log, isCurrent }, asides) {
  const { feed, drawing } = player;
  const { game, state, deal, status, seat, challenge } = scene.table;
  const menu = h("button.icon.more", { "aria-label": say("Table menu", "牌桌菜单"), onclick: () => showMenu(feed, drawing) });
  const lookups = (isCurrent && drawing.lookups?.(scene)) || [];
  const hand = isCurrent && status === "playing" && seat !== null && drawing.hand(scene);

  /** Escape, or a tap on the bare felt. @param {KeyboardEvent & {target: Element}} event */
  function putBack({ type, key, target }) {
    if (type === "click" ? !target.closest("button, .picker") : key === "Escape") player.clearPicks();
  }

  return h("div.play", { "data-key": "play", onkeydown: putBack },
    h("div.board", {},
      topBar([gameName(game), " ", deal > 0 && h("small", {}, challenge ? say("Challenge", "同牌赛") : say(`Deal ${deal}`, `第 ${deal} 局`))], [lookups.map(lookupButton), asides.talk, menu]),
      h("div.felt", { "data-game": game, onclick: putBack },
        h("div.facts", {}, isCurrent && drawing.facts(scene)),
        question.panel ?? (state && drawing.felt(scene)),
      ),
      strip,
      dock(player, scene, { ...question, hand }, asides),
    ),
    WIDE.matches && h("aside", { tabindex: 0, "aria-labelledby": "happened" },
      h("h2.unseen", { id: "happened" }, say("What happened", "牌局记录")),
      log(),
    ),
  );
}

/** @param {import("./types").Lookup} lookup */
function lookupButton({ label, title, content }) {
  return h("button.link", { "data-key": label, onclick: () => sheet(title, content()) }, label);
}
