// Where a sign-in link lands: #/link/CODE/TABLE. Only a tap spends it, so a preview that runs scripts does not.

import { addAccount, deviceSecret, otherAccounts, startAt } from "../api/accounts.js";
import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
import { h } from "../app/dom.js";
import { attempt } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { say } from "../app/words.js";

/** @import { Api } from "../api/types" */
/** @import { Child } from "../app/dom.js" */

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument, signal }) {
  const table = /^#\/link\/\w+\/([0-9a-f]{16})/.exec(location.hash)?.[1];
  const onward = table ? `#/table/${table}` : "#/";
  const link = { code: argument, device: deviceSecret() };

  /** @param {Child[]} content */
  function draw(...content) {
    root.replaceChildren(h("div.column.welcome", {},
      h("img", { src: new URL("../icons/icon.svg", import.meta.url), alt: "", width: 112, height: 112 }),
      content,
    ));
  }

  /** People come back by the message that they first came by, long after its link is spent. @param {unknown} error */
  async function refused(error) {
    if (!(error instanceof Problem) || error.mayPass) throw error;
    const seated = table && recall("token") && (await hasSeat(table));
    if (signal.aborted) return;
    if (seated) return startAt(onward);
    const cutShort = say("This link is not whole. Copy all of it, or get a new one.", "这个链接不完整。请复制完整的链接，或再要一个。");
    draw(
      h("p", { role: "alert" }, [403, 404].includes(error.status) ? error.message : cutShort),
      h("a.button", { href: "#/" }, recall("token") || otherAccounts().length > 0 ? say("My tables", "我的牌桌") : say("Other ways in", "换个方式登录")),
    );
  }

  async function enter() {
    /** @type {Api["OpenedLink"]} */
    const { token } = await call("POST", "/v1/links/open", link);
    await addAccount(token);
    startAt(onward);
  }

  /** @type {Api["LinkOwner"] | undefined} */
  const owner = await call("POST", "/v1/links/read", link).catch(refused);
  const present = owner && recall("token") ? await accountInUse() : null;
  if (!owner || signal.aborted) return;
  if (present?.id === owner.id) return startAt(onward);
  draw(
    h("h2", {}, say(`Play as ${owner.name}`, `以 ${owner.name} 的身份打牌`)),
    h("p", {}, present
      ? say(`This browser is signed in as ${present.name}. That account and its tables are kept: switch back in Settings.`,
        `这个浏览器现在登录的是 ${present.name}。原来的账号和牌桌都会保留，在“设置”里可以换回去。`)
      : table ? say("You keep your seat from the chat, and can make each move here or there.", "座位还是聊天里的那个，每一手在这里出或在聊天里出都行。")
      : say("Your tables will be here too, and you can make each move wherever you are signed in.", "你的牌桌在这里也能看到，每一手在哪边出都行。")),
    h("div.stack", {},
      h("button.button.primary", { onclick: attempt(() => enter().catch(refused)) },
        present ? say("Switch account", "切换账号") : table ? say("Open my seat", "进入牌桌") : say("Sign in", "登录")),
      present && h("a.button", { href: "#/" }, say("Not now", "先不切换")),
    ),
  );
}

/** Null if its token has been ended. @returns {Promise<Api["Me"] | null>} */
function accountInUse() {
  return call("GET", "/v1/me").catch(unlessPassing);
}

/** @param {string} table */
async function hasSeat(table) {
  /** @type {import("../api/types").Table | null} */
  const seen = await call("GET", `/v1/tables/${table}`).catch(unlessPassing);
  return typeof seen?.seat === "number";
}

/** @param {unknown} error */
function unlessPassing(error) {
  if (error instanceof Problem && !error.mayPass) return null;
  throw error;
}
