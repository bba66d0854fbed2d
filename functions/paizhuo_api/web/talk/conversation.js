// One table's talk, kept up to date apart from the table, so that a move never waits for it.

import { call } from "../api/client.js";
import { Listener } from "../api/live.js";
import { poll } from "../api/polling.js";
import { takeUnread } from "../api/unread.js";
import { personName, say, seatName } from "../app/words.js";

/** @import { Api } from "../api/types" */
/** @typedef {Api["TalkMessage"]} Message */
/** @typedef {{player: string, name: string}} Person */

const A_PAGE = 50;
const BEYOND_THE_END = 1e9;
const [IN_PASSING, CLOSELY] = [{ fastestMs: 8000, slowestMs: 60_000 }, { fastestMs: 2000, slowestMs: 6000 }];
const QUIET_MS = 120_000;

export class Conversation {
  /** The latest page, for all but its messages. Null until one is needed. @type {Api["TalkPage"] | null} */
  state = null;
  /** @type {Message[]} */
  messages = [];
  /** The seq after which messages are held. */
  from = 0;
  /** Whether its sheet is open. */
  isShown = false;
  /** @type {Set<(news: Message[]) => void>} */
  #watchers = new Set();
  /** Requests go one at a time, so that no answer is older than the last. @type {Promise<unknown>} */
  #last = Promise.resolve();
  #polling = new AbortController();
  /** @type {Listener | null} */
  #listener = null;
  #inInbox;

  /** @param {import("../table/feed.js").Feed} feed @param {AbortSignal} signal */
  constructor(feed, signal) {
    this.feed = feed;
    this.signal = signal;
    this.path = `${feed.path}/talk`;
    this.#inInbox = takeUnread(feed.table.id);
    signal.addEventListener("abort", () => this.#polling.abort());
  }

  get unread() {
    return this.state?.unread ?? this.#inInbox.count;
  }

  /** The others who sit here now. @returns {Person[]} */
  get company() {
    const { seats, seat: own } = this.feed.table;
    return seats.flatMap((seat, number) => (seat?.player && number !== own ? [{ player: seat.player, name: seat.name ?? "" }] : []));
  }

  /** By the seat that they hold now, and never by one that they have left. @param {Person} person */
  nameOf({ player, name }) {
    const { seats } = this.feed.table;
    const seat = seats.findIndex((each) => each?.player === player);
    return seat < 0 ? personName(name) + say(" (left)", "（已离桌）") : seatName(seats[seat], seat);
  }

  /** @param {Person} person */
  isOwn({ player }) {
    const { seats, seat } = this.feed.table;
    return seat !== null && seats[seat]?.player === player;
  }

  /** @param {(news: Message[]) => void} watcher @param {AbortSignal} signal */
  watch(watcher, signal) {
    this.#watchers.add(watcher);
    signal.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  /** Starts listening, if it has not yet. */
  follow() {
    if (this.#listener) return;
    this.#listener = new Listener(this.signal, this.feed.table.id, { toTalk: true });
    this.#listener.hasNews = !this.#inInbox.isSure || this.unread > 0;
    this.show(false);
  }

  /** Without a socket, it asks more often while it is shown. @param {boolean} isShown */
  show(isShown) {
    this.isShown = isShown;
    this.#polling.abort();
    if (this.signal.aborted || !this.#listener) return;
    const { signal } = (this.#polling = new AbortController());
    // A player who has lost their seat is told so by the table.
    poll(() => this.refresh(), { ...(isShown ? CLOSELY : IN_PASSING), quietMs: QUIET_MS, listener: this.#listener, signal, onRefused() {} });
  }

  /** Says whether anything new was said. @returns {Promise<boolean>} */
  refresh() {
    return this.#inTurn(async () => {
      const before = this.state;
      let page = await this.#page(before?.cursor ?? 0);
      if (!before && page.more) {
        this.from = Math.max(0, (await this.#page(BEYOND_THE_END)).cursor - A_PAGE);
        page = await this.#page(this.from);
      }
      const isRevised = before && whatIsHidden(before) !== whatIsHidden(page);
      const messages = await this.#readOn(isRevised ? await this.#page(this.from) : page);
      this.messages = isRevised ? messages : [...this.messages, ...messages];
      const news = messages.filter(({ seq }) => seq > (before?.cursor ?? page.read));
      this.#tell(news);
      return news.length > 0 && Boolean(before);
    });
  }

  showEarlier() {
    return this.#inTurn(async () => {
      const after = Math.max(0, this.from - A_PAGE);
      const { messages } = await this.#page(after);
      this.messages = [...messages.filter(({ seq }) => seq <= this.from), ...this.messages];
      this.from = after;
      this.#tell([]);
    });
  }

  /** @param {Api["TalkChanges"]} changes */
  async change(changes) {
    await call("PATCH", this.path, changes);
    await this.refresh();
  }

  markRead() {
    return this.#inTurn(async () => {
      if (!this.state?.unread) return;
      const { read } = await call("PATCH", this.path, { read: this.state.cursor });
      this.state = { ...this.state, read, unread: 0 };
      this.#tell([]);
    });
  }

  /** @param {Api["TalkPage"]} first */
  async #readOn(first) {
    let [page, messages] = [first, first.messages];
    while (page.more) {
      page = await this.#page(page.cursor);
      messages = [...messages, ...page.messages];
    }
    // What was hidden during the later pages is noticed by the next look.
    this.state = { ...page, removals: first.removals, muted: first.muted, agreed: first.agreed };
    return messages;
  }

  /** @param {number} after @returns {Promise<Api["TalkPage"]>} */
  #page(after) {
    return call("GET", `${this.path}?after=${after}`);
  }

  /** @template T @param {() => Promise<T>} work */
  #inTurn(work) {
    const done = this.#last.then(work);
    this.#last = done.catch(() => {});
    return done;
  }

  /** @param {Message[]} news */
  #tell(news) {
    for (const watcher of this.#watchers) watcher(news);
  }
}

/** @param {Api["TalkPage"]} page */
function whatIsHidden({ removals, muted, agreed }) {
  return [removals, agreed, ...muted].join();
}
