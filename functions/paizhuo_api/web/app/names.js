// Tells a player's name that could be taken for a bot's, as service/accounts/likeness.py does.

const LOOK_ALIKES = {
  "b": "ßƀɓƅʙβбвьъᏼᑲᖯᗷꓐꞵꮟ฿₿𐊂𐊡𐌁🅑🅱🇧",
  "o": "øɵθοσоөօ०০੦૦ଠ୦௦౦೦ഠ൦๐໐ဝ၀ჿዐᴏᴑⲟⵔ〇○◯⭕ꓳꬽ𐊒𐊫𐐬𐓪𐔖🅞🅾🇴",
  "t": "ŧƫƭʈᴛτт⊤⟙†ⲧꓔꭲ丅𐊗𐊱𐌕🅣🆃🇹",
  "r": "ʀгᖇᴦⲅꓣꭇꭈꭱꮁꮢ🅡🆁🇷",
  "e": "ᴇεеҽ℮⋿ⴹꓰꬲꭼ𐊆🅔🅴🇪",
  "x": "×χхᕁᕽ᙭᙮ᚷ╳⤫⤬⨯ⲭⵝꓫꭓ𐊐𐊴𐌗𐌢🅧🆇🇽",
  "p": "ᴘρрᑭ⍴ⲣꓑꮲ𐊕🅟🅿🇵",
  "机": "機杌朹",
  "器": "噐嚣",
  "人": "入亼亽八",
  "高": "髙",
  "电": "電",
  "脑": "腦",
};
const AS_READ = new Map(Object.entries(LOOK_ALIKES).flatMap(([letter, others]) => [...others].map((each) => [each, letter])));
const A_BOT = new RegExp("🤖|机 ?器 ?人|(?:^|[^a-zà-ӿ])(?:r ?[o0] ?)?[b8] ?[o0] ?t(?![a-zà-ӿ])|" +
  "^(?:(?:the ?)?e ?x ?p ?e ?r ?t|高 ?手|电 ?脑|人 ?机) ?(?:$|[0-9一二三四五六七]|[il]$)|^ai ?[0-9]", "u");
/** With these, "2 toB" would be drawn as "Bot 2". */
const TURNS_THE_LINE = /[\u061c\u200e\u200f\u202a-\u202e\u2066-\u2069]/g;

/** The label comes first, so that it stays when a long name is cut. @param {string} name @param {(text: string) => string} labelled */
export function unmistakable(name, labelled) {
  const text = name.replace(TURNS_THE_LINE, "");
  const letters = [...text.normalize("NFKD").toLowerCase()].map((each) => AS_READ.get(each) ?? each).join("");
  const words = letters.replace(/[\p{Cf}\p{Mn}\p{Me}\u115f\u1160]/gu, "").replace(/[^\p{L}\p{N}🤖]+/gu, " ").trim();
  return A_BOT.test(words) ? labelled(text) : text;
}
