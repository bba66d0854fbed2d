// One WebSocket, open while a visible screen listens. It says only which table has changed, and is never relied on.

import { recall } from "../app/storage.js";
import { backoff, call, connection } from "./client.js";
import { doubtUnread } from "./unread.js";

const HANDSHAKE_MS = 10_000;
const STEADY_MS = 30_000;
const LONGEST_PAUSE_MS = 300_000;
const BETWEEN_SCREENS_MS = 10_000;
const LATEST_SIGNAL_MS = 5000;

/** @type {Set<Listener>} */
const listeners = new Set();
/** Ends the socket that is open or being opened. @type {AbortController | null} */
let line = null;
/** @type {WebSocket | null} */
let open = null;
let failures = 0;
let [timer, doubtTimer] = [0, 0];
/** The token whose socket it is. @type {string | null} */
let token = null;

/** A screen's ear. It is made before the screen's first fetch, so that no change falls between the two. */
export class Listener {
  /** Something may have changed since the screen last looked. */
  hasNews = false;
  /** Called when there is news, or the socket has opened or closed. */
  wake = () => {};
  /** The tables whose talk has been signalled. @type {Set<string>} */
  talkedAt = new Set();
  #table;
  #toTalk;
  /** The socket that was open when the last look began. */
  #lookedWith = open;
  /** The socket that has yet to signal the player's own move. @type {WebSocket | null} */
  #echoOn = null;
  /** Since the last look began, and counting echoes. */
  #wasSignalled = false;

  /**
   * It listens to a table's play, or else `toTalk`.
   * @param {AbortSignal} signal @param {string} [table] left out, it hears both at any of the player's
   */
  constructor(signal, table, { toTalk = false } = {}) {
    this.#table = table;
    this.#toTalk = toTalk;
    listeners.add(this);
    signal.addEventListener("abort", () => this.stop());
    if (token !== recall("token")) hangUp();
    if (!timer) connect();
  }

  stop() {
    listeners.delete(this);
    setTimeout(() => listeners.size || hangUp(), BETWEEN_SCREENS_MS);
  }

  /** Whether every change since the last look is signalled. A new socket needs one more look, for what came before it. */
  get isLive() {
    return open !== null && open === this.#lookedWith && listeners.has(this);
  }

  /**
   * Makes a look. A network can drop a socket without telling either end, and a change with no signal shows it.
   * @param {() => Promise<boolean>} look says whether anything had changed
   */
  async during(look) {
    const expected = this.#wasSignalled || !this.isLive;
    this.#lookedWith = open;
    this.hasNews = this.#wasSignalled = false;
    const changed = await look();
    if (changed && this.isLive && !expected && !this.#wasSignalled) doubtTimer ||= setTimeout(reconnect, LATEST_SIGNAL_MS);
    return changed;
  }

  /**
   * Spares the look that a move's own signal would cause. Signals come in order, so the first after a move is
   * sent is for that move or for an earlier one, and the move's answer shows both.
   * @template T @param {Promise<T>} moving
   */
  async ignoringEcho(moving) {
    const socket = (this.#echoOn = open);
    try {
      return await moving;
    } catch (error) {
      if (socket && !this.#echoOn) this.#tell();
      this.#echoOn = null;
      throw error;
    }
  }

  /** @param {string} table @param {boolean} ofTalk */
  hear(table, ofTalk) {
    if (this.#table && (table !== this.#table || ofTalk !== this.#toTalk)) return;
    if (ofTalk) this.talkedAt.add(table);
    const isEcho = this.#echoOn === open;
    [this.#wasSignalled, this.#echoOn] = [true, null];
    if (!isEcho) this.#tell();
  }

  #tell() {
    this.hasNews = true;
    this.wake();
  }
}

async function connect() {
  if (line) return;
  clearTimeout(timer);
  timer = 0;
  if (!listeners.size || document.hidden || !(token = recall("token"))) return;
  const { signal } = (line = new AbortController());
  timer = setTimeout(reconnect, HANDSHAKE_MS);
  try {
    const { url } = await call("POST", "/v1/me/live", undefined, { tries: 1 });
    if (signal.aborted) return;
    const socket = new WebSocket(url);
    signal.addEventListener("abort", () => socket.close());
    socket.addEventListener("open", () => opened(socket), { signal });
    socket.addEventListener("message", ({ data }) => heard(JSON.parse(data)), { signal });
    socket.addEventListener("close", reconnect, { signal });
  } catch {
    if (!signal.aborted) reconnect();
  }
}

/** @param {WebSocket} socket */
function opened(socket) {
  open = socket;
  clearTimeout(timer);
  timer = setTimeout(() => (failures = 0), STEADY_MS);
  for (const listener of listeners) listener.wake();
}

/** @param {import("./types").Api["Signal"]} message */
function heard({ type, table, talk = false }) {
  clearTimeout(doubtTimer);
  doubtTimer = 0;
  if (talk) doubtUnread(table);
  if (type === "changed") for (const listener of listeners) listener.hear(table, talk);
}

function hangUp() {
  const wasOpen = open !== null;
  line?.abort();
  clearTimeout(timer);
  clearTimeout(doubtTimer);
  [line, open, timer, doubtTimer] = [null, null, 0, 0];
  if (wasOpen) for (const listener of listeners) listener.wake();
}

function reconnect() {
  hangUp();
  timer = setTimeout(connect, backoff(++failures, LONGEST_PAUSE_MS));
}

// A phone freezes a hidden page's socket, and it would seem open long after it was dead.
document.addEventListener("visibilitychange", () => (document.hidden ? hangUp() : connect()));
window.addEventListener("online", () => (hangUp(), connect()));
connection.addEventListener("lost", () => open && reconnect());
connection.addEventListener("back", connect);
