// Where a club's link lands: #/join-club/CODE. A newcomer gives a name and is in.

import { call } from "../api/client.js";
import { codeIn } from "../api/seating.js";
import { h, update } from "../app/dom.js";
import { attempt } from "../app/overlays.js";
import { recall } from "../app/storage.js";
import { counted, say } from "../app/words.js";
import { accountButtons, languageSwitch, waysIn } from "../screens/sign-in.js";

/** @import { Api } from "../api/types" */

/** @param {import("../app/main.js").Visit} visit */
export async function show({ root, argument, signal }) {
  const code = codeIn(argument);
  /** @type {[Api["ClubPreview"], Api["MyClubs"] | null]} */
  const [club, own] = await Promise.all([call("GET", `/v1/invites/${code}/club`), recall("token") && call("GET", "/v1/me/clubs")]);
  const enter = (/** @type {{id: string}} */ { id }) => signal.aborted || location.replace(`#/club/${id}`);
  // People come back to a club by the message that they first came by.
  const joined = own?.clubs.find((each) => each.code === code);
  if (joined) return enter(joined);

  const join = () => call("POST", "/v1/clubs/join", { code }).then(enter).finally(draw);

  function draw() {
    const label = say("Join the club", "加入俱乐部");
    update(root, h("div.column.welcome", { "data-key": recall("player") },
      !recall("token") && languageSwitch(),
      h("img", { src: new URL("../icons/icon.svg", import.meta.url), alt: "", width: 88, height: 88 }),
      h("h1.club-name", {}, h("bdi", {}, club.name)),
      h("p", {}, say(`A club of ${counted(club.members, "member")}. They will see your name and your results there.`,
        `这个俱乐部有 ${club.members} 人。加入后，成员能看到你的名字和你在这里的战绩。`)),
      recall("token")
        ? [h("button.button.primary", { onclick: attempt(join) }, label), h("a.link", { href: "#/" }, say("Not now", "先不加入"))]
        : [accountButtons(location.hash), waysIn(label, join, location.hash)],
    ));
  }

  draw();
}
