// What can be done about a player, reached from one of their messages or from the list of players.

import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { reporting, sheet } from "../app/overlays.js";
import { isolated, say } from "../app/words.js";
import { nuisanceControls } from "../pieces/nuisances.js";

/** @import { Conversation, Message, Person } from "./conversation.js" */

/** @param {Conversation} talk @param {Person} person @param {Message} [message] */
export function showPlayerMenu(talk, person, message) {
  const { body, signal } = sheet(isolated(talk.nameOf(person)));
  const nuisance = nuisanceControls(person, () => ({ table: talk.feed.table, message }), draw);

  function draw() {
    update(body,
      message && h("p.aside", {}, h("bdi", {}, message.text)),
      toggle(say("Mute", "静音"), say("You see none of their talk at this table. They are not told.", "在这桌不再看到对方的发言，对方不会知道。"),
        isMuted(talk, person), (on) => reporting(talk.change({ [on ? "mute" : "unmute"]: person.player }))),
      nuisance(),
    );
  }

  draw();
  talk.watch(draw, signal);
}

/** @param {Conversation} talk */
export function showPlayers(talk) {
  const { body, signal } = sheet(say("Players", "同桌"));

  function draw() {
    update(body, h("div.panel", {}, talk.company.map((person) =>
      h("button.field.beside.onward", { "data-key": person.player, onclick: () => showPlayerMenu(talk, person) },
        h("span.label", {}, h("bdi", {}, talk.nameOf(person)), isMuted(talk, person) && h("small", {}, say("Muted", "已静音"))),
      ),
    )));
  }

  draw();
  talk.watch(draw, signal);
  talk.feed.watch(draw, signal);
}

/** @param {Conversation} talk @param {Person} person */
export function isMuted({ state }, { player }) {
  return Boolean(state?.muted.includes(player));
}
