// The table after one more event, for showing the rest of a deal that bots have played in one go.

/** @import { Event, State } from "./types" */

/** How many tiles each kind of kong takes from the hand. The fourth of an added kong has left it already. */
const KONG_TILES = { claimed_kong: 3, concealed_kong: 4, added_kong: 0 };

/** @param {State} before @param {Event} event @param {number | null} viewer @returns {State} */
export function advance(before, event, viewer) {
  const state = structuredClone(before);
  if (event.type === "stakes_shown") return { ...state, run: event.run, zhan: event.zhan, lao: event.lao };
  if (event.type === "throws_shown") {
    event.tiles.forEach((thrown, seat) => {
      state.seats[seat].thrown = thrown;
      giveUp(seat, thrown);
    });
    return { ...state, answer: null };
  }
  const player = state.seats[event.seat];
  switch (event.type) {
    case "drew":
      state.wall--;
      state.last_discard = null;
      player.held++;
      // A hand that was handed over before the stakes was never shown, and no event shows it.
      if (event.tile && state.hand?.length) Object.assign(state, { hand: [...state.hand, event.tile].sort(inOrder), drawn: event.tile });
      break;
    case "discarded":
      giveUp(event.seat, [event.tile]);
      player.discards.push(event.tile);
      player.declared ||= Boolean(event.ready);
      state.last_discard = { seat: event.seat, tile: event.tile };
      break;
    case "punged":
      claimDiscard();
      giveUp(event.seat, [event.tile, event.tile]);
      player.melds.push({ kind: "pung", tile: event.tile, source: event.source });
      break;
    case "added":
      giveUp(event.seat, [event.tile]);
      state.adding = { seat: event.seat, tile: event.tile };
      break;
    case "konged": {
      const { kind, tile = null, source = null } = event;
      const pung = player.melds.find((meld) => kind === "added_kong" && meld.tile === tile);
      if (source !== null) claimDiscard();
      giveUp(event.seat, Array(KONG_TILES[kind]).fill(tile));
      if (pung) pung.kind = kind;
      else player.melds.push({ kind, tile, source });
      state.adding = null;
      break;
    }
    case "won":
      if (event.kind === "discard") claimDiscard();
      if (event.source === undefined) giveUp(event.seat, [event.tile]);
      player.won.push(event.tile);
      state.adding = null;
      break;
    case "paid":
      state.totals[event.seat] -= event.amount;
      state.totals[event.to] += event.amount;
      break;
    case "fined":
      state.totals[event.seat] -= event.amount;
  }
  return state;

  /** @param {number} seat @param {string[]} tiles */
  function giveUp(seat, tiles) {
    state.seats[seat].held -= tiles.length;
    if (seat !== viewer || tiles.length === 0) return;
    for (const tile of tiles) if (state.hand?.includes(tile)) state.hand.splice(state.hand.indexOf(tile), 1);
    state.drawn = null;
  }

  function claimDiscard() {
    if (state.last_discard) state.seats[state.last_discard.seat].discards.pop();
    state.last_discard = null;
  }
}

/** By suit, and then by number. @param {string} one @param {string} other */
function inOrder(one, other) {
  return one[1].localeCompare(other[1]) || one.localeCompare(other);
}
