// Opening a challenge: #/new-challenge, or #/new-challenge/CLUB to start from a club's rules.

import { call } from "../api/client.js";
import { chips, finishTyping, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameChooser, GAMES } from "../app/games.js";
import { optionFields, optionsInWords, optionsToSend, serverGames } from "../app/options.js";
import { attempt } from "../app/overlays.js";
import { duration, say } from "../app/words.js";
import { NO_EXPERTS, openChallenge } from "./entering.js";
import { ABOUT, scoreMeaning } from "./words.js";

/** @import { GameEntry, Options } from "../api/types" */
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

  const form = { game: games.find(({ id }) => club?.rules[id]) ?? games[0], seconds: A_DAY, showsRules: false };
  /** @type {Record<string, Options>} */
  const options = {};
  const chosen = () => (options[form.game.id] ??= { ...club?.rules[form.game.id]?.chosen, ...form.game.one_deal });

  async function open() {
    const { game, seconds } = form;
    const { id } = await openChallenge({ game: game.id, options: optionsToSend(game, chosen()), open_seconds: seconds, club: club?.id });
    if (!signal.aborted) location.replace(`#/challenge/${id}`);
  }

  /** @param {Partial<typeof form>} changes */
  function change(changes) {
    Object.assign(form, changes);
    draw();
  }

  function rules() {
    const fields = optionFields(form.game, chosen(), (name, value) => ((chosen()[name] = value), draw()))
      .filter(({ name }) => !(name in form.game.one_deal));
    if (form.showsRules) return fields.map(({ control }) => control);
    const unusual = optionsInWords(form.game.id, Object.fromEntries(fields.map(({ name }) => [name, chosen()[name]])));
    return [
      h("p.field", {}, h("span.label", {}, club ? say("The club’s rules", "俱乐部规则") : say("Rules", "规则"),
        h("small", {}, unusual.join(" · ") || say("The usual ones", "常规")))),
      h("button.link", { type: "button", onclick: () => change({ showsRules: true }) }, say("Change the rules", "修改规则")),
    ];
  }

  function draw() {
    update(root, h("form.column", { onsubmit: attempt(open), onkeydown: finishTyping },
      bar(),
      h("p.note", {}, ABOUT, club && say(" It is for the club’s members, and counts in its standings.", "只限俱乐部成员，积分计入排行榜。")),
      gameChooser(form.game.id, (id) => change({ game: games.find((each) => each.id === id), showsRules: false }), games.map(({ id }) => id)),
      h("p.note.centred", {}, scoreMeaning(form.game.id)),
      h("div.panel", {}, chips(
        say("Open for", "多久后截止"),
        OPEN_SECONDS.map((seconds) => [seconds, duration(seconds, "short")]),
        (seconds) => seconds === form.seconds,
        (seconds) => change({ seconds }),
      )),
      h("div.panel", {}, rules()),
      h("div.buttons.foot", {}, h("button.button.primary", {}, say("Open the challenge", "发起"))),
    ));
  }

  draw();
}
