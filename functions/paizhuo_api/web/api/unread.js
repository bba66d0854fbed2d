// What the inbox last said of each table's talk. A table that is opened from it need not ask again.

const FRESH_MS = 30_000;

/** @type {Map<string, {count: number, at: number}>} */
const noted = new Map();

/** @param {import("./types").InboxEntry[]} tables */
export function noteUnread(tables) {
  for (const { id, unread_talk: count } of tables) noted.set(id, { count, at: Date.now() });
}

/** @param {string} id */
export function doubtUnread(id) {
  noted.set(id, { count: noted.get(id)?.count ?? 0, at: 0 });
}

/** It serves once, since the table goes on from there. @param {string} id */
export function takeUnread(id) {
  const { count = 0, at = 0 } = noted.get(id) ?? {};
  noted.delete(id);
  return { count, isSure: Date.now() - at < FRESH_MS };
}
