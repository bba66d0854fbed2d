// The foot of the talk sheet: a line to type on, or the voice note that is being made.

import { h } from "../app/dom.js";
import { attempt, toast } from "../app/overlays.js";
import { say } from "../app/words.js";
import { LONGEST_SECONDS, startRecording } from "./recorder.js";

const LONGEST_TEXT = 500;
const SHORTEST_SECONDS = 0.5;
const TICK_MS = 250;

/**
 * Gives a function that draws it.
 * @param {import("./drafts.js").Drafts} drafts @param {import("./speaker.js").Speaker} speaker
 * @param {() => void} redraw @param {AbortSignal} signal
 */
export function composer(drafts, speaker, redraw, signal) {
  /** @type {Awaited<ReturnType<typeof startRecording>> | null} */
  let recorder = null;
  const stopRecording = () => recorder?.stop();
  signal.addEventListener("abort", stopRecording);
  document.addEventListener("visibilitychange", stopRecording, { signal });

  async function record() {
    speaker.stop();
    const started = await startRecording();
    if (signal.aborted) return started.stop();
    const timer = setInterval(redraw, TICK_MS);
    recorder = started;
    started.done.then((recording) => {
      clearInterval(timer);
      [recorder, drafts.recording] = [null, recording];
      drafts.changed();
    });
    redraw();
  }

  /** Takes the note out of the drafts, stopping it if need be. */
  async function takeRecording() {
    stopRecording();
    await recorder?.done;
    const { recording } = drafts;
    drafts.recording = null;
    speaker.stop();
    return recording;
  }

  async function sendRecording() {
    const recording = await takeRecording();
    if (!recording) return;
    if (recording.seconds < SHORTEST_SECONDS || !recording.audio.size) return toast(say("That was too short to send.", "录音太短了，没有发送。"));
    drafts.add(recording.audio, say("Voice note", "语音"));
  }

  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function sendText(event) {
    event.preventDefault();
    const [input] = event.currentTarget.getElementsByTagName("input");
    const text = input.value.trim();
    input.value = drafts.typed = "";
    input.focus();
    if (text) drafts.add({ text }, text);
  }

  function voiceNote() {
    const { recording } = drafts;
    return h("div.composer", { "data-key": "voice" },
      h("button.button", { onclick: takeRecording }, say("Discard", "不要了")),
      recording
        ? h("span.recorded", {}, speaker.button(recording, recording.seconds, async () => recording.audio))
        : h("button.recorded.on-air", { "aria-label": say("Stop recording", "停止录音"), onclick: stopRecording },
          `${Math.floor(recorder?.seconds() ?? 0)} / ${LONGEST_SECONDS}″`),
      h("button.button.primary", { "data-key": "send voice", onclick: sendRecording }, say("Send", "发送")),
    );
  }

  function line() {
    return h("form.composer", { "data-key": "text", onsubmit: sendText },
      h("button.icon.microphone", { type: "button", "aria-label": say("Record a voice note", "录语音"), onclick: attempt(record) }),
      h("input", {
        value: drafts.typed,
        maxlength: LONGEST_TEXT,
        autocomplete: "off",
        enterkeyhint: "send",
        dir: "auto",
        "aria-label": say("Message", "消息"),
        placeholder: say("Say something", "说点什么"),
        oninput: (/** @type {{target: HTMLInputElement}} */ { target }) => (drafts.typed = target.value),
      }),
      h("button.button.primary", {}, say("Send", "发送")),
    );
  }

  /** A note that is being made can be stopped and thrown away, whatever has become of the table's terms. */
  return (/** @type {boolean} */ isOpen) => (recorder || drafts.recording ? voiceNote() : isOpen && line());
}
