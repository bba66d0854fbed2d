// Asks again and again: often while things move, less as they go quiet, and never while the page is hidden.
// While a socket is open it asks when that says so, and otherwise only now and then.

import { connection } from "./client.js";
import { Problem } from "./problems.js";

const SLOWING = 1.4;
/** After a signal it asks at most this many times faster than at its fastest, so a burst shares a look. */
const MOST_HASTE = 10;
/** The longest pauses while news is imminent. With a socket, a look serves only to end a wait that has gone wrong. */
const [IMMINENT_MS, IMMINENT_LIVE_MS] = [800, 7000];

/**
 * Returns a function that brings the pace back to its fastest, for when news is to be expected.
 * @param {() => Promise<boolean>} look says whether anything had changed
 * @param {{fastestMs: number, slowestMs: number, signal: AbortSignal, onRefused: (error: unknown) => void,
 *   listener?: import("./live.js").Listener, quietMs?: number, isImminent?: () => boolean}} how
 */
export function poll(look, { fastestMs, slowestMs, signal, onRefused, listener, quietMs = slowestMs, isImminent }) {
  let pause = fastestMs;
  let notBefore = 0;
  let timer = 0;
  let looking = false;
  let failed = false;
  let refused = false;

  /** @param {number} delay */
  function schedule(delay) {
    clearTimeout(timer);
    if (signal.aborted || document.hidden || looking || refused) return;
    const wanted = listener?.hasNews ? 0 : listener?.isLive && delay && !failed ? quietMs : delay;
    const longest = failed || !isImminent?.() ? Infinity : listener?.isLive ? IMMINENT_LIVE_MS : IMMINENT_MS;
    timer = setTimeout(run, Math.max(Math.min(wanted, longest), notBefore - Date.now()));
  }

  async function run() {
    looking = true;
    failed = false;
    notBefore = Date.now() + fastestMs / MOST_HASTE;
    try {
      const changed = await (listener ? listener.during(look) : look());
      pause = changed ? fastestMs : Math.min(pause * SLOWING, slowestMs);
    } catch (error) {
      failed = true;
      if (error instanceof Problem && error.mayPass) {
        pause = Math.min(pause * 2, slowestMs);
        notBefore = Math.max(notBefore, Date.now() + error.waitMs);
      } else {
        refused = true;
        if (!signal.aborted) onRefused(error);
      }
    }
    looking = false;
    schedule(pause);
  }

  /** @param {number} delay */
  function quicken(delay) {
    pause = fastestMs;
    schedule(delay);
  }

  document.addEventListener("visibilitychange", () => quicken(0), { signal });
  window.addEventListener("online", () => quicken(0), { signal });
  connection.addEventListener("back", () => quicken(0), { signal });
  signal.addEventListener("abort", () => clearTimeout(timer));
  if (listener) listener.wake = () => quicken(fastestMs);
  schedule(pause);
  return () => quicken(fastestMs);
}
