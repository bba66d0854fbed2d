// Choosing how strong the bots are, wherever they are asked to sit down.

import { h } from "../app/dom.js";
import { serverGames } from "../app/options.js";
import { attempt, sheet } from "../app/overlays.js";
import { say } from "../app/words.js";

/** Strongest first. */
const LEVELS = [
  {
    level: "expert",
    name: say("Experts", "高手"),
    about: say("They remember the play and think ahead, for a moment each move.", "会记牌、算牌，每一步都要想一下。"),
  },
  {
    level: "normal",
    name: say("Normal bots", "普通"),
    about: say("They play at once, by rules of thumb. Good for learning the game.", "按常规打法立刻出牌，适合刚学的时候。"),
  },
];

/** Asks, unless this server offers only one level. @param {string} gameId @param {(level: string) => Promise<unknown>} seat */
export async function chooseBots(gameId, seat) {
  const offered = (await serverGames()).find(({ id }) => id === gameId)?.bot_levels ?? [];
  const levels = LEVELS.filter(({ level }) => offered.includes(level));
  if (levels.length < 2) return seat("normal");
  const onsubmit = attempt(({ submitter }) => seat(submitter.value).then(close));
  const { close } = sheet(say("Which bots?", "选机器人"), h("form.stack", { onsubmit }, levels.map(({ level, name, about }, place) =>
    h("button.button.bot-level", { value: level, class: { primary: place === 0 } }, name, h("small", {}, about)),
  )));
}
