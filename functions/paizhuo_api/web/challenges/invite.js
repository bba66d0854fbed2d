// Where a challenge's link lands: #/join-challenge/CODE. A newcomer is asked for a name only when they choose to play.

import { call } from "../api/client.js";
import { poll } from "../api/polling.js";
import { codeIn, goTo } from "../api/seating.js";
import { topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { emblem } from "../app/games.js";
import { houseRules } from "../app/options.js";
import { attempt, closeSheets } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { personName, say } from "../app/words.js";
import { howToPlayButton } from "../pieces/guide.js";
import { askForKey, askForName, languageSwitch } from "../screens/sign-in.js";
import { enter, terms } from "./entering.js";
import { ABOUT, scoreMeaning, timetable, titleOf } from "./words.js";

/** @import { Challenge, ChallengeInvite } from "./types" */

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument, signal, fail }) {
  const path = `/v1/invites/${codeIn(argument)}/challenge`;
  /** @type {ChallengeInvite} */
  let invite = await call("GET", path);
  const [own, rules] = await Promise.all([asOwn(invite), houseRules(invite)]);
  if (signal.aborted) return;
  // People come back by the message that they first came by.
  if (own) return own.progress === "playing" && own.table ? goTo({ id: own.table }) : location.replace(`#/challenge/${own.id}`);
  const isOpen = () => !invite.closed && !invite.full;

  async function look() {
    const [before, wasOpen] = [JSON.stringify(invite), isOpen()];
    invite = await call("GET", path);
    if (signal.aborted) return false;
    if (wasOpen && !isOpen()) closeSheets();
    draw();
    return JSON.stringify(invite) !== before;
  }

  /** @returns {Promise<void>} */
  async function play() {
    if (!recall("token")) return askForName(say("Start the deal", "开始打"), play);
    try {
      const table = await enter(invite);
      if (!signal.aborted) goTo(table);
    } catch (error) {
      await look(); // It may have just closed or filled.
      if (isOpen()) throw error;
    }
  }

  function draw() {
    const host = h("b", {}, h("bdi", {}, invite.host ? personName(invite.host) : invite.club ? say("A club", "俱乐部") : say("A friend", "朋友")));
    update(root, h("div.column", {},
      topBar(titleOf(invite), !recall("token") && languageSwitch()),
      h("div.entry.heading", {}, emblem(invite.game), h("p.lead", {}, host, say(" challenges you to one deal.", " 邀你来比一局。"))),
      h("p", {}, ABOUT),
      timetable(invite),
      terms(invite),
      isOpen() && invite.club && h("p.aside", {}, say("It is for a club’s members. If you are not one, ask for the club’s link first.",
        "这是俱乐部的同牌赛。还不是成员的话，请先向对方要俱乐部的链接。")),
      h("div.panel", {}, h("p.field.note", {}, scoreMeaning(invite.game)), rules.cloneNode(true)),
      !isOpen() && !recall("token") &&
        h("button.link", { onclick: () => askForKey(location.hash) }, say("I played it on another device", "我在别的设备上打过")),
      h("div.buttons.foot", {}, isOpen()
        ? [howToPlayButton(invite.game, invite.options, "button"), h("button.button.primary", { onclick: attempt(play) }, say("Play the deal", "应战"))]
        : h("a.button.primary", { href: "#/new-challenge" }, say("Open my own challenge", "自己发起一场"))),
    ));
  }

  draw();
  if (isOpen()) poll(look, { fastestMs: 15_000, slowestMs: 60_000, signal, onRefused: fail });
}

/** It is there only for its host, its entrants and its club. @param {ChallengeInvite} invite @returns {Promise<Challenge | null>} */
async function asOwn({ id }) {
  return recall("token") && call("GET", `/v1/challenges/${id}`).catch((error) => ([401, 404].includes(error.status) ? null : Promise.reject(error)));
}
