// Plays one voice note at a time. A recording needs the player's token, so it is fetched and then played.

import { h } from "../app/dom.js";
import { attempt, toast } from "../app/overlays.js";
import { say } from "../app/words.js";

export class Speaker {
  #audio = new Audio();
  /** @type {Map<unknown, {url: string, type: string, isUnplayable?: boolean}>} */
  #fetched = new Map();
  /** What is playing, or being fetched to be played. @type {unknown} */
  #chosen = null;
  #redraw;

  /** @param {() => void} redraw @param {AbortSignal} signal */
  constructor(redraw, signal) {
    this.#redraw = redraw;
    this.#audio.onended = () => this.stop();
    signal.addEventListener("abort", () => {
      this.stop();
      for (const { url } of this.#fetched.values()) URL.revokeObjectURL(url);
    });
  }

  /** @param {unknown} note tells it from the others @param {number} seconds @param {() => Promise<Blob>} fetch */
  button(note, seconds, fetch) {
    const fetched = this.#fetched.get(note);
    if (fetched?.isUnplayable) {
      return h("span.unplayable", {},
        say("This browser cannot play this voice note. ", "这个浏览器放不了这条语音。"),
        h("a.link", { href: fetched.url, download: fetched.type.includes("mp4") ? "voice.m4a" : "voice.webm" }, say("Save it", "保存到本机")),
      );
    }
    const length = Math.max(1, Math.round(seconds));
    return h("button.voice-note", {
      type: "button",
      "aria-label": say(`Voice note, ${length} s`, `语音 ${length} 秒`),
      "aria-pressed": this.#chosen === note,
      onclick: attempt(async () => (this.#chosen === note ? this.stop() : this.#play(note, fetch))),
    }, h("span.waves"), `${length}″`);
  }

  stop() {
    this.#audio.pause();
    this.#chosen = null;
    this.#redraw();
  }

  /** @param {unknown} note @param {() => Promise<Blob>} fetch */
  async #play(note, fetch) {
    this.#audio.pause();
    this.#chosen = note;
    this.#redraw();
    let fetched = this.#fetched.get(note);
    try {
      if (!fetched) {
        const audio = await fetch();
        this.#fetched.set(note, (fetched = { url: URL.createObjectURL(audio), type: audio.type }));
      }
      if (this.#chosen !== note) return;
      this.#audio.src = fetched.url;
      await this.#audio.play();
    } catch (error) {
      if (this.#chosen !== note) return;
      // Safari plays only straight after a tap, and the fetch may have taken too long.
      if (error instanceof DOMException && error.name === "NotAllowedError") toast(say("Tap it again to play it.", "再点一下就能播放。"));
      else if (fetched) fetched.isUnplayable = true;
      this.stop();
      if (!fetched) throw error;
    }
  }
}
