// The inbox: the player's invitations and tables, with whatever needs them first.

import { follow, otherAccounts, readAs } from "../api/accounts.js";
import { call, getIfChanged } from "../api/client.js";
import { Listener } from "../api/live.js";
import { poll } from "../api/polling.js";
import { Problem } from "../api/problems.js";
import { renewPush } from "../api/push.js";
import { codeIn } from "../api/seating.js";
import { noteUnread } from "../api/unread.js";
import { h, update } from "../app/dom.js";
import { emblem, GAMES } from "../app/games.js";
import { attempt, sheet } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { counted, say } from "../app/words.js";
import { recoveryOffer } from "../pieces/recovery.js";
import { invitationRow, needsThePlayer, outsideRow, placeOf, tableRow } from "./inbox-rows.js";
import { accountName, switchTo } from "./sign-in.js";

/** @import { Account } from "../api/accounts.js" */
/** @import { Inbox } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

const ENDED = "/v1/me/tables?status=ended";
const INVITES = [
  { screen: "join", path: "" },
  { screen: "join-challenge", path: "/challenge", sign: /challenge|同牌赛|应战/i },
  { screen: "join-club", path: "/club", sign: /club|俱乐部/i },
];

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, signal, fail }) {
  /** @type {Inbox} */
  let live = { tables: [], invitations: [], outside: [], next: null };
  let ended = live;
  /** @type {string | null} */
  let etag = null;
  /** @type {{account: Account, count: number}[]} */
  let elsewhere = [];

  async function look() {
    const fresh = await getIfChanged("/v1/me/tables", etag);
    if (fresh.body) {
      const inbox = await withLaterPages(fresh.body);
      const oneHasGone = live.tables.some((was) => !inbox.tables.some(({ id }) => id === was.id));
      if (!etag || oneHasGone) await readEnded();
      [live, etag] = [inbox, fresh.etag];
    }
    if (ended.tables.some(({ id }) => listener.talkedAt.has(id))) await readEnded();
    noteUnread(live.tables);
    draw();
    return Boolean(fresh.body);
  }

  async function readEnded() {
    listener.talkedAt.clear();
    ended = await call("GET", ENDED);
    noteUnread(ended.tables);
  }

  async function showOlder() {
    const page = await call("GET", `${ENDED}&after=${ended.next}`);
    noteUnread(page.tables);
    ended = { ...page, tables: [...ended.tables, ...page.tables] };
    draw();
  }

  function draw() {
    if (signal.aborted) return;
    const rows = (/** @type {ReturnType<typeof placeOf>} */ place) =>
      live.tables.filter((table) => placeOf(table) === place).map((table) => tableRow(table, look));
    const due = countDue(live);
    document.title = (due ? `(${due}) ` : "") + say("Paizhuo", "牌桌");
    update(root, h("div.column", {},
      h("header.bar.home", {},
        h("h1", {}, say("My tables", "我的牌桌"), otherAccounts().length > 0 && h("small", {}, h("bdi", {}, recall("name")))),
        h("a.link", { href: "#/clubs" }, say("Clubs", "俱乐部")),
        h("a.link", { href: "#/settings" }, say("Settings", "设置")),
      ),
      elsewhere.map(({ account, count }) => count > 0 && otherAccountRow(account, count)),
      section(say("Invitations", "邀请"), live.invitations.map((invitation) => invitationRow(invitation, look))),
      section(say("Your vote", "等你表决"), rows("vote")),
      section(say("While you were away", "需要你看看"), rows("attention")),
      section(say("Your turn", "轮到你"), rows("due")),
      section(say("Waiting for others", "等别人"), rows("waiting")),
      section(say("Paused", "暂停中"), rows("paused")),
      section(say("Not seated", "没有入座的牌桌"), live.outside.map(outsideRow)),
      live.tables.length + live.invitations.length + live.outside.length === 0 && nothingInPlay(),
      live.tables.length + ended.tables.length > 0 && recoveryOffer(draw),
      section(say("Ended", "已结束"), ended.tables.map((table) => tableRow(table, look))),
      ended.next && h("button.link", { onclick: attempt(showOlder) }, say("Show older", "更早的牌桌")),
      h("div.buttons.foot.three", {},
        h("button.button", { onclick: askForCode }, say("Enter a code", "输入邀请码")),
        h("a.button", { href: "#/challenges" }, say("Challenges", "同牌赛")),
        h("a.button.primary", { href: "#/new" }, say("New table", "开一桌")),
      ),
    ));
  }

  const listener = new Listener(signal);
  // An account that cannot be read, as while it is being deleted, still has an inbox that leads to Settings.
  const following = call("GET", "/v1/me").then((me) => signal.aborted || follow(me), () => {});
  await Promise.all([look(), following]);
  poll(look, { fastestMs: 10_000, slowestMs: 120_000, listener, signal, onRefused: fail });
  renewPush().catch(() => {}); // It is tried again at the next visit.
  dueInOtherAccounts().then((found) => ((elsewhere = found), draw()));
}

/** @param {Inbox} page @returns {Promise<Inbox>} */
async function withLaterPages(page) {
  if (!page.next) return page;
  const rest = await withLaterPages(await call("GET", `/v1/me/tables?after=${page.next}`));
  return { ...page, tables: [...page.tables, ...rest.tables] };
}

/** @param {Inbox} inbox */
function countDue({ tables, invitations }) {
  return invitations.length + tables.filter(needsThePlayer).length;
}

function dueInOtherAccounts() {
  return Promise.all(otherAccounts().map(async (account) => (
    { account, count: await readAs(account.token, "/v1/me/tables").then(countDue, () => 0) }
  )));
}

/** @param {Account} account @param {number} count */
function otherAccountRow(account, count) {
  return h("div.inline.aside", { "data-key": account.player, "data-about": account.player },
    h("p", {}, say(`${counted(count, "table")} waiting for `, ""), h("b", {}, accountName(account)), say("", ` 那边有 ${count} 桌在等你`)),
    h("button.button", { onclick: () => switchTo(account, "#/") }, say("Switch", "切换")),
  );
}

function nothingInPlay() {
  return h("div.empty", {},
    h("div.emblems", {}, [...GAMES.keys()].map(emblem)),
    h("p", {}, say("No table is in play. Open one and invite friends, or practise against bots.",
      "还没有进行中的牌桌。开一桌叫上朋友，或者先和机器人练练手。")),
  );
}

/** @param {string} title @param {Child[]} rows */
function section(title, rows) {
  return rows.length > 0 && h("section", { "aria-label": title }, h("h2", {}, title), h("ul.tables", {}, rows));
}

/** Each look in the wrong place counts as a wrong code, so it starts where the text points. @param {string} text */
async function addressIn(text) {
  const code = codeIn(text);
  for (const kind of new Set([...INVITES.filter(({ sign }) => sign?.test(text)), ...INVITES])) {
    const isThere = await call("GET", `/v1/invites/${code}${kind.path}`).catch((error) => (error.status === 404 ? null : Promise.reject(error)));
    if (isThere) return `#/${kind.screen}/${code}`;
  }
  throw new Problem(404, { detail: say("No table, club or challenge has that code. Check it with whoever sent it.", "没有这个邀请码对应的牌桌、俱乐部或同牌赛，请向发给你的人核对。") });
}

function askForCode() {
  /** @param {{target: HTMLFormElement}} event */
  async function go({ target }) {
    // A slip is then mended here, with the text still in the field.
    location.hash = await addressIn(String(new FormData(target).get("code")));
  }
  const label = say("Invite code", "邀请码");
  const placeholder = say("A code, or the whole message", "邀请码，或粘贴整条消息");
  const { body } = sheet(label, h("form.inline", { onsubmit: attempt(go) },
    h("input", { name: "code", required: true, autocapitalize: "characters", autocomplete: "off", "aria-label": label, placeholder }),
    h("button.button.primary", {}, say("Find", "查找")),
  ));
  body.querySelector("input")?.focus();
}
