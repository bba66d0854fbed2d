// On the invite to a table that is in play: asking for a bot's seat, and waiting for the vote.

import { call } from "../api/client.js";
import { goTo, postOnce } from "../api/seating.js";
import { countdown } from "../app/clock.js";
import { h } from "../app/dom.js";
import { attempt, closeSheets } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { isServersBot, say, seatName } from "../app/words.js";
import { askForName } from "../screens/sign-in.js";
import { namesAt, requestStanding } from "./words.js";

/** @import { Api, Invite } from "../api/types" */

export class SeatRequest {
  /** Null for someone who has no account yet. @type {Api["SeatRequest"] | null} */
  standing = null;

  /** @param {string} code @param {() => Promise<unknown>} refresh reads the invite and this again, and draws them */
  constructor(code, refresh) {
    this.code = code;
    this.refresh = refresh;
  }

  /** Goes to the table once there is a seat. @param {AbortSignal} signal */
  async look(signal) {
    const standing = (this.standing = recall("token") ? await call("GET", `/v1/invites/${this.code}/seat`) : null);
    if (standing && standing.seat !== null && !signal.aborted) goTo({ id: standing.table });
  }

  /** @param {number} seat @returns {Promise<unknown>} */
  async ask(seat) {
    if (!recall("token")) return askForName(say("Ask to play", "申请替补"), () => this.ask(seat));
    const { table } = this.standing ?? (await call("GET", `/v1/invites/${this.code}/seat`));
    await postOnce(`/v1/tables/${table}/proposals`, { type: "substitute", code: this.code, seat }).finally(() => (closeSheets(), this.refresh()));
  }

  /** @param {Invite} invite */
  draw(invite) {
    const { standing } = this;
    const request = standing?.proposal;
    if (standing?.removed) return h("p.aside", {}, say("You were removed from this table, so you cannot sit at it again.", "你已被请离这桌，不能再入座。"));
    if (request && !request.outcome) return this.#waiting(request, invite);
    const seats = standing?.open_seats ?? invite.seats.flatMap((seat, number) => (isServersBot(seat) ? [number] : []));
    return [
      request && h("p.aside", { role: "status" }, requestStanding(request)),
      seats.length > 0 && h("section.panel.stack.substitute", {},
        h("p", {}, say("You can ask to take over from a bot. You see its cards once the players have all agreed.", "你可以申请接手机器人的座位。在座的人都同意后，你才能看到牌。")),
        h("ol.arranging", {}, invite.seats.map((sitter, seat) => h("li.inline", { "data-about": seat },
          h("span.tag", {}, seat + 1), h("bdi", {}, seatName(sitter, seat)),
          seats.includes(seat) && h("button.button.primary", { onclick: attempt(() => this.ask(seat)) }, say("Ask for this seat", "申请接手")),
        ))),
      ),
    ];
  }

  /** @param {Api["ProposalView"]} request @param {Invite} invite */
  #waiting(request, invite) {
    const withdraw = () => call("POST", `/v1/tables/${this.standing?.table}/votes`, { proposal: request.id, agree: false }).finally(this.refresh);
    const names = namesAt(invite, request.waiting_for);
    return h("section.panel.stack.substitute", {},
      h("p", { role: "status" }, h("b", {}, requestStanding(request))),
      h("p", {}, say(`Waiting for ${names} · `, `等 ${names} 表决 · `), countdown(request.lapses_at ?? "", 0)),
      h("p.note", {}, say("You need not wait here: the answer will be in My tables.", "不用守在这里，结果会出现在“我的牌桌”里。")),
      h("button.button", { onclick: attempt(withdraw) }, say("Withdraw", "撤回申请")),
    );
  }
}
