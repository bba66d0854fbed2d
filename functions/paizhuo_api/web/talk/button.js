// The way to a table's talk, with a count of what is unread and a glimpse of what was just said.

import { h } from "../app/dom.js";
import { attempt } from "../app/overlays.js";
import { say } from "../app/words.js";
import { Conversation } from "./conversation.js";

const GLIMPSE_MS = 5000;

/**
 * Gives a function that draws the button. Alone with bots there is none, and nothing is fetched.
 * @param {import("../table/feed.js").Feed} feed @param {() => void} redraw @param {AbortSignal} signal
 */
export function watchTalk(feed, redraw, signal) {
  const talk = new Conversation(feed, signal);
  const isOffered = () => feed.table.seat !== null && talk.company.length + talk.messages.length + talk.unread > 0;
  /** @type {import("./conversation.js").Message | undefined} */
  let glimpse;
  let [timer, drawnUnread] = [0, 0];

  async function open() {
    const [{ showTalk }] = await Promise.all([import("./sheet.js"), talk.state ?? talk.refresh()]);
    glimpse = undefined;
    if (!signal.aborted && !talk.isShown) showTalk(talk);
    redraw();
  }

  talk.watch((news) => {
    const latest = talk.isShown ? undefined : news.filter((each) => !talk.isOwn(each)).at(-1);
    if (latest) {
      glimpse = latest;
      clearTimeout(timer);
      timer = setTimeout(() => ((glimpse = undefined), redraw()), GLIMPSE_MS);
    }
    if (latest || drawnUnread !== talk.unread) redraw();
  }, signal);
  feed.watch(() => isOffered() && talk.follow(), signal);
  if (isOffered()) talk.follow();

  return () => isOffered() && h("span.talk-corner", {},
    h("button.icon.speech", { "data-key": "talk", onclick: attempt(open) },
      h("span.unseen", {}, say("Talk", "聊天")),
      (drawnUnread = talk.unread) > 0 && h("span.unread", {}, talk.unread, h("span.unseen", {}, say(" unread", " 条未读"))),
    ),
    h("span", { role: "log" }, glimpse && h("span.glimpse", {}, h("bdi.who", {}, talk.nameOf(glimpse)), " ", h("bdi", {}, glimpse.text))),
  );
}
