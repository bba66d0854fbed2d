// What a player is told when a request fails. Most of the server's details are written for players, and are shown
// as they come. Those that speak of headers, routes and fields are reworded here.

import { say } from "../app/words.js";

const UNREACHABLE = say("The server cannot be reached. Try again soon.", "连不上服务器，请稍后再试。");
const BUSY = say("The server is busy. Try again in a moment.", "服务器正忙，请稍后再试。");
const NOT_UNDERSTOOD = say("The server did not understand that. Reload the page and try again.", "服务器没看懂这个操作，请刷新页面后再试。");
const NO_NOTIFICATIONS = say("This browser's notifications cannot be used here.", "这个浏览器的通知在这里用不了。");

/** @type {Map<string | undefined, string>} */
const WORDS = new Map(Object.entries({
  unavailable: UNREACHABLE,
  busy: BUSY,
  too_many_polls: BUSY,
  server_fault: say("Something went wrong on the server. Try again soon.", "服务器出了点问题，请稍后再试。"),
  invalid_token: say("That key is wrong, or has been signed out.", "密钥不对，或者已经退出登录。"),
  user_needed: say("That is an app’s key, not a player’s.", "这是应用的密钥，不是玩家的。"),
  sign_up_closed: say("This server takes no new players. Ask whoever runs it for a key.", "这里暂不接受新玩家，请向管理员要一个密钥。"),
  too_many_tokens: say("You have too many devices. Sign one out in Settings.", "登录的设备太多了，请先在设置里退出一台。"),
  unknown_token: say("That device is signed out already.", "那台设备已经退出了。"),
  too_many_subscriptions: say("Too many devices get your notices. Turn them off on one first.", "接收通知的设备太多了，请先关掉一台。"),
  being_deleted: say("This account is partly deleted. Finish that in Settings.", "这个账号注销到一半，请在“设置”里完成注销。"),
  deletion_unfinished: say("There is more to delete. Tap again to carry on.", "还没删完，请再点一次。"),
  invalid_name: say("That name is blank, or has characters that cannot be shown. Try another.", "名字是空的，或者有显示不出来的字符，请换一个。"),
  unknown_time_zone: say("The server does not know that time zone. Choose a nearby city.", "服务器不认识这个时区，请选附近的城市。"),
  unknown_route: say("This link leads nowhere. Check that you have all of it.", "这个链接打不开，请看看是否复制完整。"),
  unknown_game: say("This server does not have that game.", "这个服务器没有这种玩法。"),
  invalid_field: say("Something that you entered is not allowed. Check it and try again.", "填写的内容有误，请检查后再试。"),
  body_too_large: say("That is too long.", "内容太长了。"),
  decision_over: say("Too late: the table had moved on, so that was not played.", "晚了一步：牌局已经往下走了，这一手没有出。"),
  decision_open: say("Your turn came first, so nothing was planned or played.", "已经轮到你了，没有预设，也没有出牌。"),
  plan_out_of_date: say("Someone has just moved, so nothing was planned. Look again.", "刚有人出了牌，没有预设上，请再看一眼。"),
  seat_taken: say("Someone has just taken that seat. Choose another.", "这个座位刚有人坐了，请换一个。"),
  ...alike(NOT_UNDERSTOOD, "invalid_json", "unknown_field", "wrong_method", "key_reused", "unknown_decision", "no_such_seat"),
  ...alike(NO_NOTIFICATIONS, "invalid_push_keys", "invalid_url", "https_required", "address_not_public"),
}));

/** @param {string} words @param {string[]} codes */
function alike(words, ...codes) {
  return Object.fromEntries(codes.map((code) => [code, words]));
}

/** A refusal, or with status 0 no answer from the server itself. Its message is for the player. */
export class Problem extends Error {
  /** @param {number} status @param {{code?: string, detail?: string}} [body] @param {number} [waitMs] */
  constructor(status, { code, detail } = {}, waitMs = 0) {
    super(WORDS.get(code) ?? detail ?? (status === 429 ? BUSY : UNREACHABLE));
    this.status = status;
    this.code = code;
    this.waitMs = waitMs;
  }

  get mayPass() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }

  /** A server without its storage is as good as none. */
  get isOutage() {
    return this.status === 0 || this.code === "unavailable";
  }
}
