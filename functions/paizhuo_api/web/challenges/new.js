// Opening a challenge: #/new-challenge, or #/new-challenge/CLUB to start from a club's rules.

import { call } from "../api/client.js";
import { chips, finishTyping, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameChooser, GAMES } from "../app/games.js";
import { OptionsForm } from "../app/options-form.js";
import { optionsToSend, serverGames } from "../app/options.js";
import { attempt } from "../app/overlays.js";
import { duration, say } from "../app/words.js";
import { NO_EXPERTS, openChallenge } from "./entering.js";
import { ABOUT, scoreMeaning } from "./words.js";

/** @import { GameEntry } from "../api/types" */
/** @import { Club } from "../clubs/types" */

const A_DAY = 24 * 3600;
const OPEN_SECONDS = [3600, 6 * 3600, A_DAY, 3 * A_DAY, 7 * A_DAY];

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument: clubId, signal }) {
  /** @type {[GameEntry[], Club | null]} */
  const [offered, club] = await Promise.all([serverGames(), clubId ? call("GET", `/v1/clubs/${clubId}`) : null]);
  const games = [...GAMES.keys()].flatMap((id) => offered.filter((each) => each.id === id && each.bot_levels.includes("expert")));
  const bar = () => topBar(say("New challenge", "发起同牌赛"), null, club
    ? { href: `#/club/${club.id}`, label: say("Back to the club", "回到俱乐部") }
    : { href: "#/challenges", label: say("My challenges", "我的同牌赛") });
  if (games.length === 0) return update(root, h("div.column", {}, bar(), h("p.empty", { role: "status" }, NO_EXPERTS)));

  const form = { game: games.find(({ id }) => club?.rules[id]) ?? games[0], seconds: A_DAY };
  const clubOptions = (/** @type {GameEntry} */ { id }) => club?.rules[id]?.chosen ?? {};
  const rules = Object.fromEntries(games.map((game) => [game.id, new OptionsForm(game, { ...clubOptions(game) }, draw, game.one_deal)]));

  async function open() {
    const { game, seconds } = form;
    const options = optionsToSend(game, rules[game.id].chosen, clubOptions(game));
    const { id } = await openChallenge({ game: game.id, options, open_seconds: seconds, club: club?.id });
    if (!signal.aborted) location.replace(`#/challenge/${id}`);
  }

  /** @param {Partial<typeof form>} changes */
  function change(changes) {
    Object.assign(form, changes);
    draw();
  }

  function draw() {
    update(root, h("form.column", { onsubmit: attempt(open), onkeydown: finishTyping },
      bar(),
      h("p.note", {}, ABOUT, club && say(" It is for the club’s members, and counts in its standings.", "只限俱乐部成员，积分计入排行榜。")),
      gameChooser(form.game.id, (id) => change({ game: games.find((each) => each.id === id) }), games.map(({ id }) => id)),
      h("p.note.centred", {}, scoreMeaning(form.game.id)),
      h("div.panel", {}, chips(
        say("Open for", "多久后截止"),
        OPEN_SECONDS.map((seconds) => [seconds, duration(seconds, "short")]),
        (seconds) => seconds === form.seconds,
        (seconds) => change({ seconds }),
      )),
      rules[form.game.id].draw(),
      h("div.buttons.foot", {}, h("button.button.primary", {}, say("Open the challenge", "发起"))),
    ));
  }

  draw();
}
