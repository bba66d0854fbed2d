// An invite, to look at before sitting down. A newcomer is asked for a name only when they choose to sit.

import { Listener } from "../api/live.js";
import { poll } from "../api/polling.js";
import { codeIn, goTo, join, readInvite } from "../api/seating.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameName } from "../app/games.js";
import { houseRules } from "../app/options.js";
import { attempt, closeSheets } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { isServersBot, lang, personName, say } from "../app/words.js";
import { quickPlayOrders, quickPlaySwitch } from "../table/quick-play.js";
import { waitingRoom } from "../table/seats.js";
import { askForKey, askForName, languageSwitch } from "./sign-in.js";

/** @import { Invite } from "../api/types" */

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument, signal, fail }) {
  const code = codeIn(argument);
  let invite = await readInvite(code);
  const rules = await houseRules(invite);
  // Joining leads back to a table that the player is at already.
  if (invite.seats.some((seat) => seat?.player === recall("player"))) return goTo(await join(code));
  let quickPlay = true;
  /** @type {import("../running/substitute.js").SeatRequest | undefined} */
  let request;

  async function lookAtRequest() {
    if (invite.status !== "playing") return;
    request ??= new (await import("../running/substitute.js")).SeatRequest(code, look);
    await request.look(signal);
  }

  async function look() {
    const [before, stood] = [invite, request?.standing];
    invite = await readInvite(code);
    await lookAtRequest();
    if (signal.aborted) return false;
    if (before.status === "waiting" && invite.status !== "waiting") closeSheets();
    draw();
    return JSON.stringify([invite, request?.standing]) !== JSON.stringify([before, stood]);
  }

  /** @param {number} [seat] @returns {Promise<void>} */
  async function sit(seat) {
    if (!recall("token")) return askForName(say("Sit down", "坐下"), () => sit(seat));
    try {
      goTo(await join(code, seat, quickPlay));
    } catch (error) {
      await look(); // Someone may have been quicker.
      if (invite.status === "waiting") throw error;
    }
  }

  async function teach() {
    const { showHowToPlay } = await import("../pieces/guide.js");
    await showHowToPlay(invite.game, invite.options);
  }

  function draw() {
    const open = invite.status === "waiting";
    update(root, h("div.column", {},
      topBar(gameName(invite.game), !recall("token") && languageSwitch()),
      h("p.lead", { role: "status" }, headline(invite), h("small", {}, invite.house_rules.map(({ name }) => name[lang]).join(" · "))),
      open && waitingRoom(invite, null, sit),
      invite.status === "playing" && request?.draw(invite),
      open && invite.quick_play &&
        h("div.panel", {}, quickPlaySwitch(invite.game, quickPlayOrders(quickPlay), ({ easy }) => ((quickPlay = easy), draw()))),
      h("div.panel", {}, rules.cloneNode(true)),
      !open && !recall("token") &&
        h("button.link", { onclick: () => askForKey(location.hash) }, say("I have a seat there, on another device", "我在别的设备上坐着这桌")),
      h("div.buttons.foot", {}, open
        ? [
          h("button.button", { onclick: attempt(teach) }, say("How to play", "怎么玩")),
          h("button.button.primary", { onclick: attempt(() => sit()) }, say("Take a seat", "入座")),
        ]
        : h("a.button", { href: "#/new", class: { primary: invite.status !== "playing" || !invite.seats.some(isServersBot) } }, say("Open my own table", "自己开一桌"))),
    ));
  }

  await lookAtRequest();
  draw();
  if (invite.status !== "waiting" && invite.status !== "playing") return;
  // Only a substitute's own request is signalled, so a socket spares no look at the rest.
  const listener = invite.status === "playing" ? new Listener(signal) : undefined;
  poll(look, { fastestMs: 2000, slowestMs: 15_000, listener, signal, onRefused: fail });
}

/** @param {Invite} invite */
function headline({ game, status, host, seats }) {
  const hostName = host !== null && seats[host]?.name;
  const name = h("b", {}, h("bdi", {}, hostName ? personName(hostName) : say("A friend", "朋友")));
  if (status === "waiting") return [name, say(` invites you to play ${gameName(game)}.`, ` 邀请你打${gameName(game)}。`)];
  if (status === "playing") return [name, say("’s table is full, and play has begun.", " 的牌桌已经坐满，开局了。")];
  return status === "finished" ? say("This table has finished.", "这桌已经打完了。") : say("This table has closed.", "这桌已经散了。");
}
