// Records a voice note, in whichever of the server's two formats this browser makes.

import { Problem } from "../api/problems.js";
import { say } from "../app/words.js";

/** @typedef {{audio: Blob, seconds: number}} Recording */

export const LONGEST_SECONDS = 15;
const LARGEST_BYTES = 128 * 1024;
const BITS_A_SECOND = 32_000;
const FORMATS = ["audio/webm;codecs=opus", "audio/mp4"];
const SLICE_MS = 500;
/** A recorder runs on for a moment after it is told to stop. */
const STOPS_EARLY_MS = 200;

const CANNOT_RECORD = say("This browser cannot record a voice note. You can type instead.", "这个浏览器不能录音，可以改用文字。");
const NOT_SECURE = say("A browser records only on an https:// address, and this is not one. You can type instead.", "浏览器只允许 https:// 的网页录音，这个网址不是。可以改用文字。");
const MICROPHONE_BUSY = say("The microphone could not be started. Another app may be using it.", "麦克风没能启动，可能正被别的应用占用。");
const MICROPHONE_TROUBLES = new Map([
  ["NotAllowedError", say("The microphone is not allowed. Allow it in the browser’s settings for this site, or type instead.", "没有麦克风权限。请在浏览器的网站设置里允许，或者改用文字。")],
  ["NotFoundError", say("No microphone was found. You can type instead.", "没有找到麦克风，可以改用文字。")],
]);

/** Resolves once it is recording. It stops by itself at either limit, and lets go of the microphone. */
export async function startRecording() {
  if (!isSecureContext) throw refusal(NOT_SECURE);
  const mimeType = window.MediaRecorder && navigator.mediaDevices && FORMATS.find((each) => MediaRecorder.isTypeSupported(each));
  if (!mimeType) throw refusal(CANNOT_RECORD);
  const stream = await navigator.mediaDevices.getUserMedia({ audio: { channelCount: 1 } })
    .catch(({ name }) => Promise.reject(refusal(MICROPHONE_TROUBLES.get(name) ?? MICROPHONE_BUSY)));
  const release = () => stream.getTracks().forEach((track) => track.stop());
  try {
    return record(new MediaRecorder(stream, { mimeType, audioBitsPerSecond: BITS_A_SECOND }), release);
  } catch {
    release();
    throw refusal(CANNOT_RECORD);
  }
}

/** @param {MediaRecorder} recorder @param {() => void} release */
function record(recorder, release) {
  /** @type {Blob[]} */
  const slices = [];
  const began = performance.now();
  const seconds = () => Math.min((performance.now() - began) / 1000, LONGEST_SECONDS);
  const stop = () => void (recorder.state === "inactive" || recorder.stop());

  recorder.ondataavailable = ({ data }) => {
    slices.push(data);
    // A browser may ignore the bit rate, and then the note is shorter. Room is left for what it still holds.
    const sizes = slices.map(({ size }) => size);
    if (sizes.reduce((sum, size) => sum + size) + 2 * Math.max(...sizes) > LARGEST_BYTES) stop();
  };
  /** @type {Promise<Recording>} */
  const done = new Promise((resolve) => {
    recorder.onstop = () => resolve({ audio: new Blob(slices, { type: recorder.mimeType || slices[0]?.type }), seconds: seconds() });
  });
  recorder.start(SLICE_MS);
  const timer = setTimeout(stop, LONGEST_SECONDS * 1000 - STOPS_EARLY_MS);
  return { seconds, stop, done: done.finally(() => (clearTimeout(timer), release())) };
}

/** @param {string} detail */
function refusal(detail) {
  return new Problem(400, { detail });
}
