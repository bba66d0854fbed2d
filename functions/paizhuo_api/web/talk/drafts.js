// What the player has yet to get said at a table. It outlasts the sheet, which a deal's end closes.

import { call, randomText } from "../api/client.js";
import { explain } from "../app/overlays.js";

/** @import { Conversation } from "./conversation.js" */
/** @typedef {{body: Blob | object, text: string, key: string, seq?: number, trouble?: string}} Outgoing */

/** @type {Map<string, Drafts>} */
const byTable = new Map();

export class Drafts {
  typed = "";
  /** A voice note that was recorded, and neither sent nor thrown away. @type {import("./recorder.js").Recording | null} */
  recording = null;
  /** @type {Outgoing[]} */
  outgoing = [];
  changed = () => {};
  #sending = Promise.resolve();

  /** @param {Conversation} talk */
  constructor(talk) {
    this.talk = talk;
  }

  /** @param {Conversation} talk */
  static of(talk) {
    const drafts = byTable.get(talk.path) ?? new Drafts(talk);
    byTable.set(talk.path, drafts);
    return Object.assign(drafts, { talk });
  }

  /** Those that the conversation does not show yet. */
  get unshown() {
    return (this.outgoing = this.outgoing.filter(({ seq = Infinity }) => seq > (this.talk.state?.cursor ?? 0)));
  }

  /** @param {Blob | object} body @param {string} text what stands for it meanwhile */
  add(body, text) {
    const message = { body, text, key: randomText() };
    this.outgoing.push(message);
    this.send(message);
  }

  /** Its key makes this safe to repeat. Messages go in the order of the taps. @param {Outgoing} message */
  send(message) {
    message.trouble = undefined;
    this.changed();
    this.#sending = this.#sending.then(async () => {
      const path = this.talk.path + (message.body instanceof Blob ? "/voice" : "");
      try {
        message.seq = (await call("POST", path, message.body, { headers: { "Idempotency-Key": message.key } })).seq;
      } catch (error) {
        message.trouble = explain(error);
      }
      this.changed();
      this.talk.refresh().catch(() => {}); // The next poll shows it.
    });
  }

  /** @param {Outgoing} message */
  discard(message) {
    this.outgoing = this.outgoing.filter((each) => each !== message);
    this.changed();
  }
}
