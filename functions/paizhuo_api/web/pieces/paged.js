// A list that the server sends a page at a time.

import { call, getIfChanged } from "../api/client.js";
import { h } from "../app/dom.js";
import { attempt } from "../app/overlays.js";
import { say } from "../app/words.js";

const ENOUGH_ROWS = 20;

/** @template Row @template [Page=unknown] */
export class Paged {
  /** @type {Row[]} */
  rows = [];
  /** @type {string | null} */
  next = null;
  /** The whole of the first page, once it has been read. @type {Page} */
  first = /** @type {any} */ (null);
  /** @type {string | null} */
  #etag = null;

  /** @param {string} path @param {string} field of the answer that holds the rows */
  constructor(path, field) {
    this.path = path;
    this.field = field;
  }

  get isLoaded() {
    return this.#etag !== null;
  }

  /** If the first page has changed, or with `afresh`, it reads again as much as it held. */
  async look(afresh = false) {
    const { body, etag } = await getIfChanged(this.path, afresh ? null : this.#etag);
    if (!body) return false;
    [this.rows, this.next] = await this.#filled(body[this.field], body.next, this.rows.length);
    [this.first, this.#etag] = [body, etag];
    return true;
  }

  /** @param {number} [count] */
  async more(count = ENOUGH_ROWS) {
    [this.rows, this.next] = await this.#filled(this.rows, this.next, this.rows.length + count);
  }

  /** @param {() => void} redraw */
  moreButton(redraw) {
    return this.next && h("button.link", { onclick: attempt(() => this.more().then(redraw)) }, say("Show more", "显示更多"));
  }

  /**
   * A page may be short, or even empty, and still have one after it.
   * @param {Row[]} rows @param {string | null} next @param {number} wanted @returns {Promise<[Row[], string | null]>}
   */
  async #filled(rows, next, wanted) {
    if (!next || rows.length >= Math.max(wanted, ENOUGH_ROWS)) return [rows, next];
    const page = await call("GET", `${this.path}${this.path.includes("?") ? "&" : "?"}after=${next}`);
    return this.#filled([...rows, ...page[this.field]], page.next, wanted);
  }
}
