// The ways into an account: a new name, a link from another device, a recovery code, or one that this browser has set aside.

import { addAccount, deviceSecret, otherAccounts, signUp, startAt, useAccount } from "../api/accounts.js";
import { call } from "../api/client.js";
import { Problem } from "../api/problems.js";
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
    h("div.ways-back", {},
      h("button.link", { onclick: () => askForKey(hash) }, say("I already play on another device", "我在别的设备上玩过")),
      h("button.link", { onclick: () => askForRecoveryCode(hash) }, say("I have a recovery code", "用恢复码找回账号")),
    ),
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
  askToSignIn(hash, say("Link or key", "链接或密钥"),
    say("On the other device, open Settings and choose “Add a device”. Scan its QR code with this one’s camera, or paste its link here.",
      "在原来的设备上打开“设置”，点“添加设备”。用这台设备扫它的二维码，或把链接粘贴到这里。"));
}

/** @param {string} hash */
function askForRecoveryCode(hash) {
  askToSignIn(hash, say("Recovery code", "恢复码"),
    say("Type the 20 letters and digits that you kept. If you have lost them too, ask whoever runs this server for a sign-in link.",
      "请输入你存下的 20 位恢复码。恢复码也丢了的话，可以向服务器的管理员要一个登录链接。"));
}

/** @param {string} hash @param {string} label @param {string} how */
function askToSignIn(hash, label, how) {
  /** @param {{target: HTMLFormElement}} event */
  async function submit({ target }) {
    await addAccount(await tokenFor(String(new FormData(target).get("key")).normalize("NFKC")));
    startAt(hash);
  }
  const { body } = sheet(say("Sign in", "登录"), h("form.stack", { onsubmit: attempt(submit) },
    h("p", {}, how),
    h("input", { name: "key", required: true, autocomplete: "off", autocapitalize: "off", spellcheck: "false", "aria-label": label, placeholder: label }),
    h("button.button.primary", {}, say("Sign in", "登录")),
  ));
  body.querySelector("input")?.focus();
}

/** Either field takes a link, a token or a recovery code, even amid the message or file that it came in. @param {string} typed */
async function tokenFor(typed) {
  const bare = typed.replace(/\s/g, "");
  const [link, token] = [/#\/link\/([0-9a-f]{48})/.exec(bare)?.[1], /pz[au]?_[!-~]+/.exec(bare)?.[0]];
  if (link) return (await call("POST", "/v1/links/open", { code: link, device: deviceSecret() })).token;
  if (token) return token;
  const code = /(?:[0-9a-z]{4}-){4}[0-9a-z]{4}/i.exec(typed)?.[0] ?? bare.replace(/\p{Pd}/gu, "");
  if (/^[0-9a-z-]{1,64}$/i.test(code)) return (await call("POST", "/v1/recovery", { code, device: deviceSecret() })).token;
  throw new Problem(422, { detail: say("That is not a whole sign-in link or recovery code.", "这不是完整的登录链接或恢复码。") });
}
