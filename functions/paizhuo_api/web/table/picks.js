// What the player has selected: cards, tiles or named choices.

/** Equal cards are told apart by number: "S3#0", "S3#1". @param {string[]} values */
export function keysOf(values) {
  return values.map((value, index) => `${value}#${values.slice(0, index).filter((each) => each === value).length}`);
}

export class Picks {
  /** @type {string[]} */
  #keys = [];
  #onChange;

  /** @param {() => void} onChange called when the player changes the selection */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /** In the order in which they were picked. */
  get values() {
    return this.#keys.map((key) => key.split("#")[0]);
  }

  /** @param {string} key */
  has(key) {
    return this.#keys.includes(key);
  }

  /** Counting from 1, and 0 if it is not selected. @param {string} key */
  placeOf(key) {
    return this.#keys.indexOf(key) + 1;
  }

  /** @param {string} key @param {{alone?: boolean}} [how] */
  toggle(key, { alone = false } = {}) {
    const others = alone ? [] : this.#keys.filter((each) => each !== key);
    this.#keys = this.has(key) ? others : [...others, key];
    this.#onChange();
  }

  /** @param {string[]} values */
  choose(values) {
    this.reset(values);
    this.#onChange();
  }

  /** For the page's own changes. @param {string[]} [values] */
  reset(values = []) {
    this.#keys = keysOf(values);
  }
}
