// The inbox: the player's tables, with those that wait for them first.

import { call, getIfChanged } from "../api/client.js";
import { poll } from "../api/polling.js";
import { countdown } from "../app/clock.js";
import { h, update } from "../app/dom.js";
import { emblem, gameName } from "../app/games.js";
import { attempt, sheet } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { counted, listed, say, seatName } from "../app/words.js";

/** @import { Inbox, InboxEntry } from "../api/types" */

const URGENT_SECONDS = 3600;

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, signal, fail }) {
  /** @type {InboxEntry[]} */
  let live = [];
  /** @type {Inbox} */
  let ended = { tables: [], next: null };
  /** @type {string | null} */
  let etag = null;

  async function look() {
    const fresh = await getIfChanged("/v1/me/tables", etag);
    if (fresh.body) {
      const tables = await withLaterPages(fresh.body);
      const oneHasGone = live.some((was) => !tables.some(({ id }) => id === was.id));
      if (!etag || oneHasGone) ended = await call("GET", "/v1/me/tables?status=finished");
      [live, etag] = [tables, fresh.etag];
    }
    draw();
    return Boolean(fresh.body);
  }

  async function showOlder() {
    const page = await call("GET", `/v1/me/tables?status=finished&after=${ended.next}`);
    ended = { tables: [...ended.tables, ...page.tables], next: page.next };
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const due = live.filter((table) => table.your_turn);
    document.title = (due.length ? `(${due.length}) ` : "") + say("Paizhuo", "牌桌");
    update(root, h("div.column", {},
      h("header.bar.home", {},
        h("h1", {}, say("My tables", "我的牌桌")),
        h("a.link", { href: "#/settings" }, say("Settings", "设置")),
      ),
      live.length === 0 && invitation(),
      section(say("Your turn", "轮到你"), due),
      section(say("Waiting for others", "等别人"), live.filter((table) => !table.your_turn)),
      section(say("Finished", "已结束"), ended.tables),
      ended.next && h("button.link", { onclick: attempt(showOlder) }, say("Show older", "更早的牌桌")),
      h("div.buttons.foot", {},
        h("button.button", { onclick: askForCode }, say("Enter a code", "输入邀请码")),
        h("a.button.primary", { href: "#/new" }, say("New table", "开一桌")),
      ),
    ));
  }

  await look();
  poll(look, { fastestMs: 10_000, slowestMs: 120_000, signal, onRefused: fail });
}

/** @param {Inbox} page @returns {Promise<InboxEntry[]>} */
async function withLaterPages({ tables, next }) {
  return next ? [...tables, ...(await withLaterPages(await call("GET", `/v1/me/tables?after=${next}`)))] : tables;
}

function invitation() {
  return h("div.empty", {},
    h("div.emblems", {}, ["shengji", "lanzhou", "wushik"].map(emblem)),
    h("p", {}, say("No table is in play. Open one and invite friends, or practise against bots.",
      "还没有进行中的牌桌。开一桌叫上朋友，或者先和机器人练练手。")),
  );
}

/** @param {string} title @param {InboxEntry[]} tables */
function section(title, tables) {
  return tables.length > 0 && h("section", {}, h("h2", {}, title), h("ul.tables", {}, tables.map(entry)));
}

/** @param {InboxEntry} table */
function entry(table) {
  const me = recall("player");
  const people = table.seats.flatMap((seat, number) => (seat && !seat.bot && seat.player !== me ? [seatName(seat, number)] : []));
  const bots = table.seats.filter((seat) => seat?.bot).length;
  const company = bots ? [...people, say(counted(bots, "bot"), `${bots} 个机器人`)] : people;
  return h("li", { "data-key": table.id },
    h("a.entry", { href: `#/table/${table.id}`, class: { due: table.your_turn } },
      emblem(table.game),
      h("span.label", {}, h("b", {}, gameName(table.game)), h("small", {}, listed(company))),
      standing(table),
    ),
  );
}

/** @param {InboxEntry} table */
function standing({ status, deadline, seats }) {
  if (deadline) return h("span.tag", {}, countdown(deadline, URGENT_SECONDS));
  if (status === "abandoned") return h("small", {}, say("Abandoned", "已散桌"));
  const free = seats.filter((seat) => !seat).length;
  return status === "waiting" && h("span.tag", {}, say(`${counted(free, "seat")} free`, `还差 ${free} 人`));
}

function askForCode() {
  /** A whole invite link may be pasted too. @param {{target: HTMLFormElement}} event */
  async function go({ target }) {
    const typed = String(new FormData(target).get("code"));
    location.hash = `#/join/${encodeURIComponent(typed.match(/\/join\/(\w+)/)?.[1] ?? typed.trim())}`;
  }
  const label = say("Invite code", "邀请码");
  const { body } = sheet(label, h("form.inline", { onsubmit: attempt(go) },
    h("input", { name: "code", required: true, autocapitalize: "characters", autocomplete: "off", "aria-label": label }),
    h("button.button.primary", {}, say("Find", "查找")),
  ));
  body.querySelector("input")?.focus();
}
