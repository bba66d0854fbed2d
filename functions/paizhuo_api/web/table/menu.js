// The table's menu: standing orders, house rules and leaving.

import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { houseRules } from "../app/options.js";
import { attempt, confirmation, reporting, sheet } from "../app/overlays.js";
import { lang, say } from "../app/words.js";
import { howToPlayButton } from "../pieces/guide.js";
import { nuisanceButton } from "../pieces/nuisances.js";
import { handingOver } from "./absence.js";
import { entryTerms } from "./entry.js";
import { quickPlaySwitch } from "./quick-play.js";
import { showResult } from "./results.js";
import { showProposals } from "./running.js";

/** @import { Orders } from "../api/types" */
/** @import { Feed } from "./feed.js" */
/** @import { Drawing } from "./types" */

/** @param {Feed} feed @param {Drawing} drawing */
export function showMenu(feed, drawing) {
  const { body, close, signal } = sheet(say("This table", "本桌"));
  let saving = Promise.resolve();
  /** Changes that are on their way. @type {Partial<Orders>[]} */
  const unsaved = [];

  /** Shows a change at once, and sends changes in the order of the taps. @param {Partial<Orders>} changes */
  function change(changes) {
    unsaved.push(changes);
    draw();
    saving = reporting(saving.then(() => feed.changeOrders(changes))).then(() => {
      unsaved.shift();
      draw();
    });
  }

  async function showEveryDeal() {
    const { showDeals } = await import("../replay/deals.js");
    await showDeals(feed.table, drawing);
  }

  function draw() {
    /** @type {Orders | null} */
    const orders = feed.orders && Object.assign({}, feed.orders, ...unsaved);
    const playing = feed.table.status === "playing" && orders;
    const showRules = async () => sheet(say("House rules", "本桌规则"), await houseRules(feed.table, { withTheRest: true }));
    const { challenge } = feed.table;
    update(body,
      challenge && playing && h("p.aside", {}, entryTerms(feed.table)),
      playing && h("section", {},
        h("h3", {}, say("Standing orders", "自动操作")),
        !challenge && quickPlaySwitch(feed.table.game, orders, change),
        drawing.orders?.(orders, change, feed.table),
        toggle(say("Make forced moves", "别无选择时自动出"), say("When only one move is legal. Others may notice the speed.", "只有一种出法时不再问你；出得太快，别人可能猜到。"),
          orders.forced, (forced) => change({ forced })),
        !challenge && handingOver(feed, orders, change),
      ),
      h("div.stack", {},
        playing && !challenge && h("button.button.captioned", { onclick: attempt(() => showProposals(feed)) }, say("Pause, end or change the table", "暂停、解散、换人"),
          h("small", {}, say("Also the clock, removals and substitutes", "也可以改时限、请人离桌、找人替补"))),
        Boolean(feed.table.last_result) &&
          h("button.button", { onclick: () => (close(), showResult(feed, drawing)) }, say("Last deal's score", "上局结算")),
        challenge ? h("a.button", { href: `#/challenge/${challenge}` }, say("The challenge and its link", "同牌赛详情和链接")) : Boolean(feed.table.last_result) &&
          h("button.button", { onclick: attempt(showEveryDeal) }, say("Scores and replays", "各局比分和复盘")),
        howToPlayButton(feed.table.game, feed.table.options, "button"),
        h("button.button.captioned", { onclick: attempt(showRules) }, say("House rules", "本桌规则"),
          h("small", {}, feed.table.house_rules.map(({ name }) => name[lang]).join(" · "))),
        feed.table.seat !== null && nuisanceButton(feed.table.seats, "button", () => ({ table: feed.table })),
        playing && h("button.button.risky", { onclick: () => askToLeave(feed) }, leaving(feed.table)),
      ),
    );
  }

  draw();
  feed.watch(draw, signal);
  feed.reload().catch(() => {}); // Orders may have been changed elsewhere, which no poll shows.
}

/** @param {import("../api/types").Table} table */
function leaving({ challenge }) {
  return challenge ? say("Leave and forfeit", "弃权离桌") : say("Leave the table", "离桌");
}

/** Its warning keeps up with the table, and the server holds a leave to the warning that was confirmed. @param {Feed} feed */
export function askToLeave(feed) {
  const title = leaving(feed.table);
  const { body, close, signal } = sheet(title);
  const askedInLobby = feed.table.status === "waiting";

  /** @param {boolean} lobbyOnly */
  async function leave(lobbyOnly) {
    try {
      await call("POST", `${feed.path}/leave?lobby_only=${lobbyOnly}`);
    } catch (error) {
      if (error instanceof Problem && error.code === "already_started") return feed.reload();
      // A repeat of a request that got through finds the player gone already.
      if (!(error instanceof Problem && [403, 404].includes(error.status))) throw error;
    }
    location.replace("#/");
  }

  function draw() {
    const { status, challenge } = feed.table;
    const inLobby = status === "waiting";
    if (!inLobby && status !== "playing") return close();
    const started = askedInLobby ? say("Play has just started, and you are still seated. ", "刚刚开局了，你还在座位上。现在离桌的话，") : "";
    const warning = inLobby ? say("Your seat will be free for someone else.", "你的座位会让给别人。")
      : challenge ? say("Leaving forfeits your entry: it ranks last, and there is no second try. To take a break, just close the page; your deal waits until the challenge closes.",
        "离桌就是弃权，排在最后，也不能重打。只是想歇一会儿的话，直接关掉页面就行，截止前回来接着打。")
      : started + say("A bot takes your seat and it counts as a loss, unless the others vote to let you back. Some games fine a player who leaves.",
        "机器人会接替你，这桌算输；想回来要其他人都同意。有的玩法中途离桌要罚分。");
    const label = askedInLobby && !inLobby ? say("Leave anyway", "仍要离桌") : title;
    update(body, confirmation(label, warning, () => leave(inLobby), close));
  }

  draw();
  feed.watch(draw, signal);
}
