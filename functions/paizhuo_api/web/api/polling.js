// Asks again and again: often while things move, less as they go quiet, and never while the page is hidden.

import { connection } from "./client.js";
import { Problem } from "./problems.js";

const SLOWING = 1.4;

/**
 * Returns a function that brings the pace back to its fastest, for when news is to be expected.
 * @param {() => Promise<boolean>} look says whether anything had changed
 * @param {{fastestMs: number, slowestMs: number, signal: AbortSignal, onRefused: (error: unknown) => void}} how
 */
export function poll(look, { fastestMs, slowestMs, signal, onRefused }) {
  let pause = fastestMs;
  let notBefore = 0;
  let timer = 0;
  let looking = false;
  let refused = false;

  /** @param {number} delay */
  function schedule(delay) {
    clearTimeout(timer);
    if (signal.aborted || document.hidden || looking || refused) return;
    timer = setTimeout(run, Math.max(delay, notBefore - Date.now()));
  }

  async function run() {
    looking = true;
    try {
      pause = (await look()) ? fastestMs : Math.min(pause * SLOWING, slowestMs);
    } catch (error) {
      if (error instanceof Problem && error.mayPass) {
        pause = Math.min(pause * 2, slowestMs);
        notBefore = Date.now() + error.waitMs;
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
  schedule(pause);
  return () => quicken(fastestMs);
}
