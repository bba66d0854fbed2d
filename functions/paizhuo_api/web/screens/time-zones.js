// Naming and choosing a time zone.

import { deviceTimeZone } from "../api/accounts.js";
import { h, update } from "../app/dom.js";
import { attempt, sheet } from "../app/overlays.js";
import { locale, say } from "../app/words.js";

const MOST_LISTED = 20;
const CHINA = "Asia/Shanghai";

/** As in "Central European Time (Europe/Berlin)". @param {string} timeZone */
export function zoneName(timeZone) {
  if (timeZone === CHINA) return say(`Beijing time (${CHINA})`, `北京时间（${CHINA}）`);
  if (timeZone === "UTC") return say("Universal time (UTC)", "世界时（UTC）");
  const place = timeZone.replaceAll("_", " ");
  try {
    const parts = new Intl.DateTimeFormat(locale, { timeZone, timeZoneName: "longGeneric" }).formatToParts();
    const name = parts.find(({ type }) => type === "timeZoneName")?.value;
    return say(`${name} (${place})`, `${name}（${place}）`);
  } catch {
    return place; // The server knows zones that an older browser does not.
  }
}

/** @param {string} current @param {(zone: string) => Promise<unknown>} save */
export function chooseTimeZone(current, save) {
  const likeliest = [current, deviceTimeZone(), CHINA];
  const zones = [...new Set([...likeliest, ...Intl.supportedValuesOf("timeZone"), "UTC"])].map((zone) => ({ zone, name: zoneName(zone) }));
  const list = h("div.stack.results");

  /** @param {string} typed */
  function find(typed) {
    const wanted = typed.trim().toLowerCase().replace(/中国|china/, "shanghai").replaceAll("_", " ");
    const found = zones.filter(({ zone, name }) => (wanted ? name.toLowerCase().includes(wanted) : likeliest.includes(zone)));
    update(list,
      found.slice(0, MOST_LISTED).map(({ zone, name }) =>
        h("button.chip.tall", { "data-key": zone, "aria-pressed": zone === current, onclick: attempt(() => save(zone).then(close)) }, name)),
      found.length > MOST_LISTED && h("p.note", {}, say("There are more. Type more of the name.", "还有更多，请多输入几个字。")),
      found.length === 0 && h("p.note", {}, say("None matches. Try a large city near you.", "没有找到。试试国家名，或附近大城市的英文名。")),
    );
  }

  const label = say("Search by city or zone", "按国家、时区或城市英文名搜索");
  const oninput = (/** @type {{target: HTMLInputElement}} */ { target }) => find(target.value);
  const { close } = sheet(say("Time zone", "时区"), h("div", {}, h("input", { type: "search", placeholder: label, "aria-label": label, oninput })), list);
  find("");
}
