// What this browser remembers between visits.

/** @typedef {"token" | "player" | "name" | "otherAccounts" | "lang" | "seen" | "outcomes" | "unsent" | "push" | "pushOffered" | "recoveryPutOff" | "lastTable" | "device"} Key */

/** @param {Key} key @returns {any} */
export function recall(key) {
  return JSON.parse(localStorage.getItem(`paizhuo.${key}`) ?? "null");
}

/** @param {Key} key @param {unknown} value */
export function remember(key, value) {
  localStorage.setItem(`paizhuo.${key}`, JSON.stringify(value));
}
