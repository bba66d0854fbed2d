// The table's menu: standing orders, house rules and leaving.

import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { houseRules } from "../app/options.js";
import { attempt, confirmFirst, explain, sheet, toast } from "../app/overlays.js";
import { say } from "../app/words.js";
import { showResult } from "./results.js";

/** @import { Orders } from "../api/types" */
/** @import { Feed } from "./feed.js" */
/** @import { Drawing } from "./types" */

/** @param {Feed} feed @param {Drawing} drawing */
export function showMenu(feed, drawing) {
  const { body, close } = sheet(say("This table", "本桌"));
  let saving = Promise.resolve();

  /** Shows a change at once, and sends changes in the order of the taps. @param {Partial<Orders>} changes */
  function change(changes) {
    draw({ ...shown, ...changes });
    const mine = (saving = saving
      .then(() => feed.changeOrders(changes))
      .catch((error) => toast(explain(error)))
      .then(() => void (saving === mine && draw(feed.orders))));
  }

  /** @type {any} */
  let shown;

  /** @param {Orders | null} orders */
  function draw(orders) {
    shown = orders;
    const playing = feed.table.status === "playing" && orders;
    const showRules = async () => sheet(say("House rules", "本桌规则"), await houseRules(feed.table));
    update(body,
      playing && h("section", {},
        h("h3", {}, say("Standing orders", "自动操作")),
        drawing.orders?.(orders, change),
        toggle(say("Make forced moves", "别无选择时自动出"), say("When only one move is legal. Others may notice the speed.", "只有一种出法时不再问你；出得太快，别人可能猜到。"),
          orders.forced, (forced) => change({ forced })),
        toggle(say("Let the bot play", "托管"), say("It plays your seat until you take it back.", "由机器人代打，随时可以收回。"),
          orders.autoplay, (autoplay) => change({ autoplay })),
      ),
      h("div.stack", {},
        Boolean(feed.table.last_result) &&
          h("button.button", { onclick: () => (close(), showResult(feed, drawing)) }, say("Last deal's score", "上局结算")),
        h("button.button", { onclick: attempt(showRules) }, say("House rules", "本桌规则")),
        playing && h("button.button.risky", { onclick: () => askToLeave(feed) }, say("Leave the table", "离桌")),
      ),
    );
  }

  draw(feed.orders);
}

/** @param {Feed} feed */
export function askToLeave(feed) {
  const warning = feed.table.status === "waiting"
    ? say("Your seat will be free for someone else.", "你的座位会让给别人。")
    : say("A bot takes your seat, and you cannot come back. Some games fine a player who leaves.",
      "机器人会接替你，之后不能再回来。有的玩法中途离桌要罚分。");
  confirmFirst(say("Leave the table", "离桌"), warning, async () => {
    try {
      await call("POST", `${feed.path}/leave`);
    } catch (error) {
      // A repeat of a request that got through finds the player gone already.
      if (!(error instanceof Problem && [403, 404].includes(error.status))) throw error;
    }
    location.replace("#/");
  });
}
