// Choosing a game and its options, and who to play with.

import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { goTo, join, openTable } from "../api/seating.js";
import { chips, finishTyping, toggle, topBar } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { gameChooser, GAMES } from "../app/games.js";
import { OptionsForm } from "../app/options-form.js";
import { optionsToSend, serverGames } from "../app/options.js";
import { attempt } from "../app/overlays.js";
import { recall, remember } from "../app/storage.js";
import { duration, say } from "../app/words.js";
import { chooseBots } from "../pieces/bot-levels.js";
import { LONG_TURN_SECONDS, quickPlayOrders, quickPlaySwitch } from "../table/quick-play.js";

/** @import { Options } from "../api/types" */

const TURN_SECONDS = [60, 600, 3600, 24 * 3600, 72 * 3600];
const NO_EXPERTS = ["experts_off", "too_many_expert_tables"];

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root }) {
  const offered = await serverGames();
  const games = [...GAMES.keys()].flatMap((id) => offered.filter((each) => each.id === id));
  /** @type {{game: string, options: Record<string, Options>, turnSeconds: number, quickPlay?: boolean, hints?: boolean}} */
  const form = recall("lastTable") ?? { game: "", options: {}, turnSeconds: 24 * 3600 };
  const game = () => games.find(({ id }) => id === form.game) ?? games[0];
  const chosen = () => (form.options[game().id] ??= {});
  const isByTurns = () => form.turnSeconds >= LONG_TURN_SECONDS;
  let rules = new OptionsForm(game(), chosen(), draw);

  /** @param {{submitter: HTMLButtonElement}} event */
  function submit({ submitter: { value: company } }) {
    return company === "bots" ? chooseBots(game().id, (level) => open(company, level)) : open(company);
  }

  /** @param {string} company @param {string} [level] of the bots that fill the table at once */
  async function open(company, level) {
    const wanted = { game: game().id, options: optionsToSend(game(), chosen()) };
    const orders = quickPlayOrders(company === "friends" && isByTurns() && (form.quickPlay ?? true));
    const table = company === "strangers"
      ? await openTable("/v1/tables/match", wanted)
      : await openTable("/v1/tables", { ...wanted, clock: { turn_seconds: form.turnSeconds }, orders, hints: form.hints });
    remember("lastTable", form);
    try {
      // Joining one's own table adds entropy, now that the server has committed to its shuffles.
      if (table.code && table.status === "waiting") await join(table.code);
      if (level) await call("POST", `/v1/tables/${table.id}/bots`, { bot_level: level });
    } catch (error) {
      // With no experts to be had, the player stays to choose again. After any other failure, the lobby can be filled.
      if (error instanceof Problem && NO_EXPERTS.includes(error.code ?? "")) await call("POST", `/v1/tables/${table.id}/leave`);
      else goTo(table);
      throw error;
    }
    goTo(table);
  }

  /** @param {() => unknown} change */
  function changing(change) {
    change();
    draw();
  }

  function draw() {
    update(root, h("form.column", { onsubmit: attempt(submit), onkeydown: finishTyping },
      topBar(say("New table", "开一桌")),
      gameChooser(game().id, (id) => changing(() => ((form.game = id), (rules = new OptionsForm(game(), chosen(), draw)))), games.map(({ id }) => id)),
      rules.draw(),
      h("div.panel", {}, chips(
        say("Time for a move", "每步限时"),
        TURN_SECONDS.map((seconds) => [seconds, duration(seconds, "short")]),
        (seconds) => seconds === form.turnSeconds,
        (seconds) => changing(() => (form.turnSeconds = seconds)),
      ), h("p.note.under", {},
        say("Run out, and a bot makes that move. Twice in a row, it plays until you take the seat back; or, if nobody else is playing, the table waits. A quick match always gives 24 hours.",
          "超时一次，机器人替你出一手。连续两次就转为托管，直到你收回；要是没有别人在打，牌桌会停下来等你。快速匹配固定 24 小时。"),
      ), isByTurns() && quickPlaySwitch(game().id, quickPlayOrders(form.quickPlay ?? true), ({ easy }) => changing(() => (form.quickPlay = easy)), {
        label: say("Quick play for everyone", "全桌省心"),
        note: say("With friends; each can turn it off. A move that hardly matters is made for them when:", "邀请朋友时有效，各人可以自己关。这几种情况自动出，大家都少等："),
      })),
      h("div.panel", {}, toggle(
        say("Hints", "提示"),
        say("Anyone may ask what the bot would play, and why. A quick match always has them.", "每个人都可以问机器人怎么出、为什么。快速匹配总是有提示。"),
        form.hints ?? true,
        (on) => changing(() => (form.hints = on)),
      )),
      h("div.buttons.foot.three", {},
        h("button.button", { value: "bots" }, say("Play bots", "和机器人打")),
        h("button.button", { value: "strangers" }, say("Quick match", "快速匹配")),
        h("button.button.primary", { value: "friends" }, say("Invite friends", "邀请朋友")),
      ),
    ));
  }

  draw();
}
