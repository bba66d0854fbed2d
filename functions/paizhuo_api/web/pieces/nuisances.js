// Blocking and reporting another player, from wherever they are met.

import { call } from "../api/client.js";
import { toggle } from "../app/controls.js";
import { h, update } from "../app/dom.js";
import { attempt, closeSheets, confirmFirst, reporting, sheet, toast } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { isolated, personName, say } from "../app/words.js";
import { Paged } from "./paged.js";

/** @import { Api, Table } from "../api/types" */
/** @typedef {{player: string, name: string}} Person */
/** @typedef {{table?: Table, message?: {seq: number, text: string}}} Place Where they were met, and what they said. */

const BLOCKS = "/v1/me/blocks";
const LONGEST_NOTE = 300;

/** @returns {Promise<Api["BlockEntry"][]>} */
export async function readBlocks() {
  const list = new Paged(BLOCKS, "blocks");
  await list.look();
  await list.more(Infinity);
  return list.rows;
}

/** @param {Person} person */
export function unblock({ player }) {
  return call("DELETE", `${BLOCKS}/${player}`);
}

/**
 * A button that asks whom, unless there is nobody else.
 * @param {({player?: string | null, name: string | null} | null)[]} people @param {string} style @param {() => Place} [place]
 */
export function nuisanceButton(people, style, place = () => ({})) {
  const others = people.flatMap((each) => (each?.player && each.name && each.player !== recall("player") ? [{ player: each.player, name: each.name }] : []));
  const label = say("Block or report someone", "拉黑或举报");

  /** @param {Person} person */
  function show(person) {
    const { body, signal } = sheet(isolated(personName(person.name)));
    const draw = () => signal.aborted || update(body, controls());
    const controls = nuisanceControls(person, place, draw);
    draw();
  }

  const choose = () => sheet(label, h("div.panel", {}, others.map((person) =>
    h("button.field.beside.onward", { onclick: () => show(person) }, h("span.label", {}, h("bdi", {}, personName(person.name)))),
  )));
  return others.length > 0 && h(`button.${style}`, { "data-key": "nuisance", onclick: choose }, label);
}

/** Gives what draws a person's controls, and calls `redraw` when they change. @param {Person} person @param {() => Place} place @param {() => unknown} redraw */
export function nuisanceControls(person, place, redraw) {
  let [isBlocked, isChosen] = [false, false];
  let saving = reporting(readBlocks().then((blocks) => {
    if (!isChosen) isBlocked = blocks.some(({ player }) => player === person.player);
    redraw();
  }));

  /** @param {boolean} on */
  function send(on) {
    return on ? call("POST", BLOCKS, { player: person.player }) : unblock(person);
  }

  /** Shows a change at once, and sends changes in the order of the taps. @param {boolean} on */
  function change(on) {
    const { table } = place();
    if (on && table?.quick_match && table.status === "waiting" && table.seats.some((seat) => seat?.player === person.player)) {
      const warning = say("You leave this table, so as not to play with them. Ask for a quick match again to get another.",
        "你会离开这桌，免得和对方同桌。再点一次快速匹配，就会分到另一桌。");
      return confirmFirst(say("Block and leave", "拉黑并离桌"), warning, () => send(true).then(() => location.replace("#/")));
    }
    [isBlocked, isChosen] = [on, true];
    redraw();
    saving = reporting(saving.then(() => send(on)).catch((error) => {
      isBlocked = !on;
      redraw();
      throw error;
    }));
  }

  return () => [
    toggle(say("Block", "拉黑"), say("Quick match never seats you together again. It does not mute them, and they are not told.", "快速匹配不再让你们同桌。不会静音对方，对方也不会知道。"), isBlocked, change),
    h("div.stack", {},
      place().message && h("button.button.risky", { onclick: () => askToReport(person, place()) }, say("Report this message", "举报这条发言")),
      h("button.button.risky", { onclick: () => askToReport(person, { table: place().table }) }, say("Report their name", "举报名字")),
    ),
  ];
}

/** @param {Person} person @param {Place} place */
function askToReport({ player, name }, { table, message }) {
  /** @param {{target: HTMLFormElement}} event */
  async function send({ target }) {
    await call("POST", "/v1/reports", { player, table: table?.id, message: message?.seq, note: new FormData(target).get("note") });
    closeSheets();
    toast(say("Reported. Thank you.", "已举报，谢谢。"));
  }
  sheet(message ? say("Report this message", "举报这条发言") : say("Report their name", "举报名字"), h("form.stack", { onsubmit: attempt(send) },
    h("p.aside", {}, h("bdi", {}, message?.text ?? personName(name))),
    h("p", {}, say("Whoever runs this server gets a copy, with your name. The other player is not told.", "服务器的管理员会收到一份副本和你的名字，对方不会知道。")),
    h("label.stack.caption", {}, say("What is wrong? (optional)", "有什么问题？（可以不填）"), h("textarea", { name: "note", rows: 3, maxlength: LONGEST_NOTE })),
    h("button.button.danger", {}, say("Send the report", "提交举报")),
  ));
}
