// A table's talk: what has been said, the ready phrases, and among strangers the way to more than those.

import { call } from "../api/client.js";
import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, reporting, sheet } from "../app/overlays.js";
import { isolated, listed, momentOf, say, seatName } from "../app/words.js";
import { composer } from "./composer.js";
import { Drafts } from "./drafts.js";
import { isMuted, showPlayerMenu, showPlayers } from "./menu.js";
import { Speaker } from "./speaker.js";

/** @import { Api } from "../api/types" */
/** @import { Conversation, Message } from "./conversation.js" */

const NEAR_THE_END_PX = 40;
const DOUBLE_TAP_MS = 1500;

/** @param {Conversation} talk */
export function showTalk(talk) {
  const { body, signal } = sheet(say("Talk", "聊天"));
  const [heading, list, foot] = [h("div.inline"), h("div.messages", { role: "log", tabindex: 0, "aria-label": say("Messages", "聊天记录") }), h("div.talk-foot")];
  body.classList.add("talk");
  body.append(heading, list, foot);
  const [drafts, speaker] = [Drafts.of(talk), new Speaker(draw, signal)];
  const drawComposer = composer(drafts, speaker, draw, signal);
  let lastTap = { id: "", at: 0 };

  /** @param {Api["Phrase"]} phrase */
  function sayPhrase({ id, text }) {
    if (lastTap.id === id && Date.now() - lastTap.at < DOUBLE_TAP_MS) return;
    lastTap = { id, at: Date.now() };
    drafts.add({ phrase: id }, text);
  }

  async function showEarlier() {
    const fromTheEnd = list.scrollHeight - list.scrollTop;
    await talk.showEarlier();
    list.scrollTop = list.scrollHeight - fromTheEnd;
  }

  function draw() {
    const { state, messages } = talk;
    if (signal.aborted || !state) return;
    const wasAtEnd = list.scrollHeight - list.scrollTop - list.clientHeight < NEAR_THE_END_PX;
    const muted = talk.company.filter((person) => isMuted(talk, person)).length;
    update(heading,
      h("p.note", {}, say("Only this table’s players see it.", "只有这桌的玩家能看到。")),
      talk.company.length > 0 && h("button.link", { "data-key": "players", onclick: () => showPlayers(talk) },
        say("Players", "同桌"), muted > 0 && say(` · ${muted} muted`, ` · 已静音 ${muted} 人`)),
    );
    update(list,
      talk.from > 0 && h("button.link", { onclick: attempt(showEarlier) }, say("Show earlier", "更早的消息")),
      !talk.from && messages.length + drafts.unshown.length === 0 && h("p.empty", {}, say("Nothing has been said yet.", "还没有人说话。")),
      messages.map((message) => said(talk, message, speaker)),
      drafts.unshown.map((message) => outgoing(drafts, message)),
    );
    update(foot,
      state.among_strangers && terms(talk, state),
      h("div.chips", { role: "group", "aria-label": say("Ready phrases", "快捷短语"), class: { "in-a-row": state.mode === "open" } },
        state.phrases.map((phrase) => h("button.chip", { onclick: () => sayPhrase(phrase) }, phrase.text))),
      drawComposer(state.mode === "open"),
    );
    if (wasAtEnd) list.scrollTop = list.scrollHeight;
  }

  function present() {
    draw();
    if (talk.unread && !document.hidden) talk.markRead().catch(() => {}); // It is tried again after the next look.
  }

  /** Who is here, and who attends, decides what strangers may send. @param {import("../api/types").Table} before */
  function followSeats({ seats }) {
    if (JSON.stringify(seats) !== JSON.stringify(talk.feed.table.seats)) talk.refresh().catch(() => {});
  }

  drafts.changed = () => (draw(), (list.scrollTop = list.scrollHeight));
  talk.watch(present, signal);
  talk.feed.watch(followSeats, signal);
  talk.show(true);
  signal.addEventListener("abort", () => talk.show(false));
  present();
  if (talk.state?.among_strangers) talk.refresh().catch(() => {});
}

/** @param {Conversation} talk @param {Message} message @param {Speaker} speaker */
function said(talk, message, speaker) {
  const { seq, voice, text, at } = message;
  const [own, name] = [talk.isOwn(message), talk.nameOf(message)];
  return h("div.message", { "data-key": seq, "data-about": seq, class: { own } },
    h("small.byline", {}, h("bdi.who", { class: { unseen: own } }, own ? say("You", "你") : name), " ", h("time", { datetime: at }, momentOf(at))),
    h("div.spoken", {},
      h("p.bubble", { dir: "auto" }, voice ? speaker.button(seq, voice.seconds, () => call("GET", `${talk.path}/${seq}/voice`)) : text),
      !own && h("button.icon.more", { "aria-label": say(`Options for ${name}`, `对 ${name} 的操作`), onclick: () => showPlayerMenu(talk, message, message) }),
    ),
  );
}

/** @param {Drafts} drafts @param {import("./drafts.js").Outgoing} message */
function outgoing(drafts, message) {
  const { key, text, trouble, seq } = message;
  return h("div.message.own", { "data-key": key, "data-about": key },
    h("small.byline", { class: { failed: trouble } }, trouble ? say("Not sent. ", "没有发出。") + trouble : seq ? say("Sent", "已发送") : say("Sending…", "发送中……")),
    h("div.spoken", {}, h("p.bubble.unsent", { dir: "auto" }, text)),
    trouble && h("div.inline", {},
      h("button.link", { onclick: () => drafts.discard(message) }, say("Discard", "不发了")),
      h("button.link", { onclick: () => drafts.send(message) }, say("Try again", "重发")),
    ),
  );
}

/** @param {Conversation} talk @param {Api["TalkPage"]} state */
function terms(talk, { mode, agreed, yet_to_agree: awaited }) {
  const { seats, seat: own } = talk.feed.table;
  const names = listed(awaited.filter((seat) => seat !== own).map((seat) => isolated(seatName(seats[seat], seat))));
  const note = mode === "open" ? say("Everyone has agreed. Turn it off to go back to phrases.", "全桌都同意了。关掉就回到只用短语。")
    : agreed ? say(`Waiting for ${names} to agree.`, `还在等 ${names} 同意。`)
    : names ? say("Among strangers these start once everyone turns this on.", "和陌生人同桌，全桌都打开后才能用。")
    : say("The others have agreed. It is up to you.", "别人都同意了，就看你的了。");
  return toggle(say("Allow text and voice", "允许文字和语音"), note, agreed, (on) => reporting(talk.change({ agreed: on })));
}
