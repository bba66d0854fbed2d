// The ways into an account: a new name, a key from another device, or one that this browser has set aside.

import { addAccount, otherAccounts, signUp, startAt, useAccount } from "../api/accounts.js";
import { nameInput } from "../app/controls.js";
import { h } from "../app/dom.js";
import { attempt, sheet } from "../app/overlays.js";
import { remember } from "../app/storage.js";
import { lang, say } from "../app/words.js";

/** @import { Account } from "../api/accounts.js" */

/**
 * @param {string} deed the button's label @param {() => unknown} afterSignUp
 * @param {string} hash where an existing account goes
 */
export function waysIn(deed, afterSignUp, hash) {
  /** @param {{target: HTMLFormElement}} event */
  async function submit({ target }) {
    await signUp(String(new FormData(target).get("name")).trim());
    await afterSignUp();
  }
  return [
    h("form.stack", { onsubmit: attempt(submit) },
      h("label.stack.caption", {}, say("Your name", "你的名字"), nameInput({ autocomplete: "nickname", enterkeyhint: "go" })),
      h("button.button.primary", {}, deed),
    ),
    h("button.link", { onclick: () => askForKey(hash) }, say("I already play on another device", "我在别的设备上玩过")),
  ];
}

/** For a newcomer who has chosen to do what an invite offers. @param {string} deed the button's label @param {() => Promise<unknown>} work */
export function askForName(deed, work) {
  const { body, close } = sheet(say("Who are you?", "怎么称呼你？"),
    accountButtons(location.hash),
    waysIn(deed, () => work().finally(close), location.hash),
  );
  body.querySelector("input")?.focus();
}

/** A button for each account that is set aside. @param {string} hash where it leads */
export function accountButtons(hash) {
  return otherAccounts().map((account) =>
    h("button.button.wrapping", { "data-key": account.player, onclick: () => switchTo(account, hash) },
      h("span", {}, say("Play as ", "切换到 "), accountName(account)),
    ),
  );
}

/** @param {Account} account @param {string} hash */
export function switchTo(account, hash) {
  useAccount(account);
  startAt(hash);
}

/** @param {Account} account */
export function accountName({ name }) {
  return h("bdi", {}, name ?? say("your earlier account", "原来的账号"));
}

/** For a visitor who has no account to keep a language in. */
export function languageSwitch() {
  function onclick() {
    remember("lang", lang === "zh" ? "en" : "zh");
    location.reload();
  }
  return h("button.link.language", { lang: say("zh-Hans", "en"), onclick }, say("中文", "English"));
}

/** @param {string} hash */
export function askForKey(hash) {
  /** @param {{target: HTMLFormElement}} event */
  async function useKey({ target }) {
    const typed = String(new FormData(target).get("key")).normalize("NFKC").replace(/\s/g, "");
    await addAccount(typed.match(/pz[!-~]+/)?.[0] ?? "-");
    startAt(hash);
  }
  const { body } = sheet(say("Sign in", "登录"), h("form.stack", { onsubmit: attempt(useKey) },
    h("p", {}, say("On the other device, open Settings and choose “Add a device”. Paste its key here.",
      "在原来的设备上打开“设置”，点“添加设备”，把得到的密钥粘贴到这里。")),
    h("input", { name: "key", required: true, autocomplete: "off", autocapitalize: "off", "aria-label": say("Key", "密钥") }),
    h("button.button.primary", {}, say("Sign in", "登录")),
  ));
  body.querySelector("input")?.focus();
}
