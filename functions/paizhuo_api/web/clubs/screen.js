// One club: #/club/ID/TAB. Each tab is a list of parts, which read and draw themselves.

import { getIfChanged } from "../api/client.js";
import { poll } from "../api/polling.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { serverGames } from "../app/options.js";
import { say } from "../app/words.js";
import { challenges } from "../challenges/in-club.js";
import { members } from "./members.js";
import { results } from "./results.js";
import { showSettings } from "./settings.js";
import { standings } from "./standings.js";
import { tables } from "./tables.js";

/** @import { Club, MakePart } from "./types" */

/** @type {MakePart[]} */
const PLAY_PARTS = [challenges, tables];

const TABS = [
  { id: "play", label: say("Play", "打牌"), makers: PLAY_PARTS },
  { id: "standings", label: say("Standings", "排行榜"), makers: [standings] },
  { id: "results", label: say("Results", "对局"), makers: [results] },
  { id: "members", label: say("Members", "成员"), makers: [members] },
];

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument, signal, fail }) {
  const path = `/v1/clubs/${argument}`;
  let [{ body, etag }] = await Promise.all([getIfChanged(path, null), serverGames()]);
  /** @type {Club} */
  const club = body;
  const tabs = TABS.map(({ id, label, makers }) => ({ id, label, parts: makers.map((make) => make(club, draw)), isLoaded: false }));
  let shown = tabs.find(({ id }) => id === location.hash.split("/")[3]) ?? tabs[0];

  async function lookAtClub() {
    const fresh = await getIfChanged(path, etag);
    if (fresh.body) etag = (Object.assign(club, fresh.body), fresh.etag);
    return Boolean(fresh.body);
  }

  /** @param {typeof shown} tab */
  async function lookAt(tab) {
    const changes = await Promise.all(tab.parts.map((part) => part.look()));
    tab.isLoaded = true;
    draw();
    return changes.includes(true);
  }

  /** @param {typeof shown} tab */
  function turnTo(tab) {
    shown = tab;
    history.replaceState(null, "", `#/club/${club.id}/${tab.id}`);
    draw();
    quicken();
    lookAt(tab).catch(() => {}); // The next poll tries again, and says why if it is refused.
  }

  function draw() {
    if (signal.aborted) return;
    const settings = h("button.icon.more", { "aria-label": say("Club settings", "俱乐部设置"), onclick: () => showSettings(club, draw) });
    update(root, h("div.column.club", {},
      topBar(h("bdi", {}, club.name), settings, { href: "#/clubs", label: say("My clubs", "我的俱乐部") }),
      h("nav.tabs", {}, tabs.map((tab) => h("button", { "aria-pressed": tab === shown, onclick: () => turnTo(tab) }, tab.label))),
      h("div.tab", { "data-key": shown.id }, shown.isLoaded
        ? shown.parts.map((part) => part.draw())
        : h("p.empty.loading", { role: "status" }, say("Loading…", "加载中…"))),
    ));
  }

  await lookAt(shown);
  const quicken = poll(async () => [await lookAtClub(), await lookAt(shown)].includes(true), { fastestMs: 5000, slowestMs: 60_000, signal, onRefused: fail });
}
