// The replay of an entry: #/entry/CHALLENGE/NUMBER, where 0 is the expert's and "own" the player's.
// It opens at the first move that was not also the player's.

import { call } from "../api/client.js";
import { h } from "../app/dom.js";
import { say, seatName, signed } from "../app/words.js";
import { showReplay } from "../replay/screen.js";

/** @import { Action } from "../api/types" */
/** @import { Replay, Wording } from "../replay/types" */
/** @import { Challenge } from "./types" */
/** @typedef {Replay & {seat: number, score: number, differs_at: number | null, your_action: Action | null}} EntryReplay */

/** @param {import("../app/main.js").Visit} visit */
export async function show(visit) {
  const [, , id, which, frame] = location.hash.split("/");
  /** @type {Challenge} */
  const { you, table, closed } = await call("GET", `/v1/challenges/${id}`);
  const number = which === "own" ? you?.entry : Number(which);
  const path = `/v1/challenges/${id}/entries/${number}`;
  /** @type {EntryReplay} */
  const replay = await call("GET", path);
  const { seat, seats, score, differs_at: differsAt, your_action: yours } = replay;
  const isOwn = number === you?.entry;
  // Three more experts sit with the one whose play is compared.
  if (number === 0) seats[seat] = /** @type {import("../api/types").Seat} */ ({ name: null, bot: false, par: true });

  /** @param {import("../replay/stepper.js").Stepper} stepper @param {(action: Action) => Wording} wording */
  function banner(stepper, wording) {
    if (isOwn || !you) return null;
    if (differsAt === null || !yours) {
      return h("p.called-back", {}, you.score === null ? say("As far as you played, they chose as you did.", "你打过的几步，对方都和你一样。") : say("They made every move as you did.", "每一步都和你打得一样。"));
    }
    const { did, what } = wording(yours);
    return stepper.at === differsAt
      ? h("p.called-back.difference", {}, h("span", {}, h("b", {}, say("First difference: ", "第一处不同：")), say("you ", "你"), did, " ", what))
      : h("button.called-back", { onclick: () => stepper.go(differsAt) },
        say(`First differed from you at move ${differsAt}`, `第 ${differsAt} 步起和你不同`), h("b", {}, say("Go there ›", "去看 ›")));
  }

  await showReplay(visit, { ...replay, seat: isOwn ? seat : null, challenge: id }, {
    address: `#/entry/${id}/${which}`,
    path,
    at: frame ? parseInt(frame, 10) || 0 : (differsAt ?? 0),
    firstSeat: seat,
    title: [isOwn ? say("Your play", "你的打法") : h("bdi", {}, seatName(seats[seat], seat)), " ", h("small", {}, say("scored ", "得分 "), signed(score))],
    wayBack: { href: `#/challenge/${id}`, label: say("Back to the ranking", "回到排名") },
    // A link shows every card to anyone.
    sharedPath: isOwn && closed ? `/v1/tables/${table}/deals/${replay.number}` : null,
    banner,
  });
}
