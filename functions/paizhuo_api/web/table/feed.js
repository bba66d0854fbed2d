// One table, kept up to date: its view, its recent events and the player's standing orders.

import { call, getIfChanged } from "../api/client.js";
import { Listener } from "../api/live.js";
import { delivered, sendMove } from "../api/outbox.js";
import { postOnce } from "../api/seating.js";
import { closeSheets } from "../app/overlays.js";
import { recall, remember } from "../app/storage.js";
import { sameAction } from "./parts.js";

/** @import { Action, Answer, Orders, Table, TableEvent } from "../api/types" */
/** @typedef {(before: Table, news: TableEvent[]) => void} Watcher */

const FEWEST_EVENTS = 60;
const MOST_EVENTS = 500;
const TABLES_REMEMBERED = 100;

export class Feed {
  /** @type {TableEvent[]} */
  events = [];
  /** @type {Orders | null} */
  orders = null;
  /** @type {Set<Watcher>} */
  #watchers = new Set();
  /** The player's last plan, until it is played or withdrawn. The server forgets one that does not fit. @type {Orders["plan"]} */
  #planned;
  /** @type {string | null} */
  #etag;
  #eventsReach;
  /** Odd while a change is being sent. A poll that overlaps one may be older than it, and is made again. */
  #sending = 0;

  /** @param {Table} table @param {string | null} etag @param {Listener} listener */
  constructor(table, etag, listener) {
    this.table = asPlayed(table);
    this.listener = listener;
    this.path = `/v1/tables/${table.id}`;
    const [, seen = 0, planned = null] = recall("seen")?.find((/** @type {unknown[]} */ [id]) => id === table.id) ?? [];
    /** Events after this one are new to the player: it is where they last looked, or last moved. */
    this.since = Number(seen);
    this.#planned = planned;
    this.#etag = etag;
    this.#eventsReach = Math.max(0, Math.min(this.since, table.cursor - FEWEST_EVENTS), table.cursor - MOST_EVENTS);
  }

  /** @param {string} id @param {AbortSignal} signal */
  static async open(id, signal) {
    const listener = new Listener(signal, id);
    await delivered(id);
    const { body, etag } = await getIfChanged(`/v1/tables/${id}`, null);
    return new Feed(body, etag, listener);
  }

  get news() {
    return this.events.filter(({ seq }) => seq > this.since);
  }

  /** A plan that was not played when its turn came. */
  get unplayedPlan() {
    return this.table.decision && !this.orders?.plan ? this.#planned : null;
  }

  /** @param {Watcher} watcher called after each change @param {AbortSignal} signal */
  watch(watcher, signal) {
    this.#watchers.add(watcher);
    signal.addEventListener("abort", () => this.#watchers.delete(watcher));
  }

  async loadDetails() {
    const [events, orders] = await Promise.all([this.#missingEvents(this.table), this.#fetchOrders(this.table)]);
    this.orders = orders;
    this.#take(this.table, events);
  }

  /** Says whether anything had changed. @returns {Promise<boolean>} */
  async refresh() {
    const sending = this.#sending;
    const { body, etag } = await getIfChanged(this.path, this.#etag);
    const table = body ?? this.table;
    const events = await this.#missingEvents(table);
    const orders = body && (!this.#etag || this.#ordersMayDiffer(table)) ? await this.#fetchOrders(table) : this.orders;
    if (sending !== this.#sending || sending % 2) return delivered(table.id).then(() => this.refresh());
    this.orders = orders;
    this.#etag = etag;
    if (body || events.length) this.#take(table, events);
    return Boolean(body);
  }

  /** The decision's id makes this safe to repeat: the server plays it once. @param {Action} action */
  async act(action) {
    const { decision, cursor } = this.table;
    let stale = false;
    this.#sending++;
    try {
      const moving = sendMove(this.table.id, { decision: decision?.id ?? "", action });
      const { events, ...table } = await this.listener.ignoringEcho(moving);
      this.since = cursor;
      this.#planned = null;
      stale = this.#ordersMayDiffer(table);
      this.#take(table, events);
    } finally {
      this.#sending++;
    }
    // Others may have moved just before this did. If this fails, the next poll fetches their events.
    if (stale || this.#eventsReach < this.table.cursor) await this.reload().catch(() => {});
  }

  /** Every event of a deal, reaching back past those that are held. @param {number} deal */
  async eventsOfDeal(deal) {
    let { events } = this;
    let reach = (events[0]?.seq ?? 1) - 1;
    while (reach > 0 && events[0].deal >= deal) {
      const after = Math.max(0, reach - MOST_EVENTS);
      const page = await call("GET", `${this.path}/events?after=${after}`);
      events = [...page.events.filter((/** @type {TableEvent} */ { seq }) => seq <= reach), ...events];
      reach = after;
    }
    return events.filter((event) => event.deal === deal);
  }

  /** @returns {Promise<Answer>} */
  hint() {
    return call("GET", `${this.path}/hint`);
  }

  /** Orders act at once on an open decision, so the table is fetched again. @param {Partial<Orders>} changes */
  async changeOrders(changes) {
    this.orders = await call("PATCH", `${this.path}/orders`, changes);
    if ("plan" in changes) this.#planned = changes.plan ?? null;
    await this.reload().catch(() => {}); // The change is made, and the next poll shows it.
  }

  /** The sheets close first, since a proposal that passes at once may open one. @param {object} proposal */
  async propose(proposal) {
    await postOnce(`${this.path}/proposals`, proposal).then(closeSheets).finally(() => this.reload().catch(() => {}));
  }

  /** Fetches the table and the orders, after a change to either. */
  async reload() {
    this.#sending += 2;
    this.#etag = null;
    await this.refresh();
  }

  /** A plan is used up by the next decision, missed deadlines switch autoplay on, and some orders end with a deal. @param {Table} table */
  #ordersMayDiffer({ autoplay, deal }) {
    return Boolean(this.orders?.plan) || autoplay !== this.table.autoplay || deal !== this.table.deal;
  }

  /** @param {Table} table @returns {Promise<Orders | null>} */
  async #fetchOrders({ seat }) {
    return seat === null ? null : call("GET", `${this.path}/orders`);
  }

  /** @param {Table} table @returns {Promise<TableEvent[]>} */
  async #missingEvents({ cursor }) {
    const events = [];
    for (let after = this.#eventsReach; after < cursor; ) {
      const page = await call("GET", `${this.path}/events?after=${after}`);
      events.push(...page.events);
      after = page.more ? page.cursor : cursor;
    }
    return events;
  }

  /** @param {Table} table @param {TableEvent[]} events */
  #take(table, events) {
    const before = this.table;
    const news = [];
    for (const event of events) {
      if (event.seq !== this.#eventsReach + 1 || event.seq > table.cursor) continue;
      news.push(event);
      this.#eventsReach = event.seq;
    }
    this.table = asPlayed(table);
    this.events = [...this.events, ...news].slice(-MOST_EVENTS);
    this.#planned = this.orders?.plan ?? news.reduce(leftOf, this.#planned);
    for (const watcher of this.#watchers) watcher(before, news);
  }

  /** Notes that the player has been shown the table as it now is. */
  markSeen() {
    const others = (recall("seen") ?? []).filter((/** @type {[string, number]} */ [id]) => id !== this.table.id);
    remember("seen", [[this.table.id, this.#eventsReach, this.#planned], ...others].slice(0, TABLES_REMEMBERED));
  }
}

/** In a pause it is nobody's turn. @param {Table} table @returns {Table} */
function asPlayed(table) {
  return table.paused_until ? { ...table, decision: null, waiting_for: [] } : table;
}

/** What is still unplayed of a plan after an event. @param {Orders["plan"]} plan @param {TableEvent} event */
function leftOf(plan, { seq, type, for_you: moves = [] }) {
  if (!plan || seq <= plan.cursor) return plan;
  if (type === "deal_ended" || (!plan.lasts && moves.length > 0)) return null;
  if (!plan.lasts) return plan;
  const played = plan.actions.findIndex((each) => moves.some(({ by, action }) => by === "plan" && sameAction(action, each)));
  const actions = plan.actions.filter((action, at) => at !== played && action.type !== "pass");
  // A plan that passes for a trick has done all that was asked of it.
  const hasPassed = moves.some(({ by, action }) => by === "plan" && action.type === "pass");
  return actions.length > 0 && !hasPassed ? { ...plan, actions } : null;
}
