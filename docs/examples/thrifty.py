"""A bot for Wushik that spends its 510Ks and bombs only on tricks with points. See ../library.md."""

KEPT = {"mixed_510k", "pure_510k", "bomb"}
RANKS = "3456789TJQKA2"


def choose(sight):
    hand, plays, to_beat = sight.view["hand"], sight.decision["plays"], sight.decision["to_beat"]

    def splits(play):
        ranks = {card[1] for card in play["cards"]}
        return sum(card[1] in ranks for card in hand) > len(play["cards"])

    def cost(play):
        return play["kind"] in KEPT, splits(play), RANKS.index(play["cards"][0][1]), -len(play["cards"])

    play = min(plays, key=cost)  # A bot is asked only when it has a choice, so there is one.
    if to_beat and len(play["cards"]) < len(hand):
        is_partners = to_beat["seat"] == (sight.seat + 2) % 4
        if is_partners or (play["kind"] in KEPT and sight.view["trick_points"] < 10):
            return {"type": "pass"}
    return {"type": "play", "cards": play["cards"]}
