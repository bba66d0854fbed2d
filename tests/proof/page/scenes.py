"""Tables of people with long names, played up to a moment that is hard to fit on a small phone."""

from collections import Counter
from random import Random

from paizhuo.cards import DECK
from paizhuo.games.shengji.rules import KITTY_SIZES
from paizhuo_api.service.tables.edits import change_table
from tests.games.shengji.positions import cards
from tests.table.tables import arrange, asked, send, send_hint
from tests.web.browser import address_of

SMALL = {"viewport": {"width": 360, "height": 640}}
NAMES = ("Mei", "Bartholomew", "欧阳小雪", "Li Wei", "王大锤的二舅妈", "Ann", "Christopher R", "老张")
LOCALES = {"en": "en-GB", "zh": "zh-CN"}


class Scene:
    """Seat 0 is the viewer."""

    def __init__(self, remote, ctx, game, options):
        self._ctx = ctx
        self.viewer = remote.sign_up(NAMES[0])
        made = self.viewer.post("/v1/tables", {"game": game, "options": options})
        self.others = [remote.sign_up(name) for name in NAMES[1 : len(made["seats"])]]
        for other in self.others:
            other.post("/v1/tables/join", {"code": made["code"]})
        self.id, self.options, self.path = made["id"], made["options"], f"/v1/tables/{made['id']}"

    def change(self, work):
        change_table(self._ctx, self.id, lambda edit: work(edit.table))
        return self

    def arranged(self, position, *moves):
        """Each move is made by the first seat that is asked, and None is the hint."""

        def work(table):
            arrange(table, position)
            for move in moves:
                send(table, asked(table)[0], move) if move else send_hint(table)

        return self.change(work)

    def until(self, holds):
        def work(table):
            while not holds(table):
                send_hint(table)

        return self.change(work)

    def led(self, lead):
        """A full deal of Shengji in which the viewer is the last to follow this lead."""
        players, decks = self.options["players"], self.options["decks"]
        deck = list((Counter(DECK * decks) - Counter(cards(lead))).elements())
        Random(players).shuffle(deck)
        kitty = [deck.pop() for _ in range(KITTY_SIZES[players, decks])]
        deck, size = cards(lead) + deck, (len(deck) + len(cards(lead))) // players
        hands = [deck[at * size : (at + 1) * size] for at in range(-1, players - 1)]
        hands[0] = deck[-size:]
        position = {"phase": "bury", "levels": ["T"] * players, "trump": "none", "dealer": 1, "hands": hands}
        moves = [{"type": "bury", "cards": kitty}] if kitty else []
        moves += [None] if self.options["friends"] and players > 3 else []
        points = {"kitty": kitty, "points": [15] * players}
        return self.arranged(position | points, *moves, {"type": "play", "cards": cards(lead)}).until(my_turn)

    def never_ready(self):
        """Mahjong near the end of the wall. All have staked, and the viewer has kept a whole hand."""

        def work(table):
            while not (
                my_turn(table) and len(table.state.wall) < 12 and table.taken[0].question.kind == "turn"
            ):
                seat = asked(table)[0]
                decision = table.game.decision(table.state, seat)
                if decision["kind"] == "stake":
                    send(
                        table,
                        seat,
                        {"type": "stake"} | {offer["stake"]: True for offer in decision["offers"]},
                    )
                elif seat:
                    send_hint(table)
                elif decision["kind"] == "turn":
                    send(table, 0, {"type": "discard", "tile": decision["discards"][-1]})
                else:
                    send(
                        table, 0, {"type": "throw", "tiles": []} if "sizes" in decision else {"type": "pass"}
                    )

        return self.change(work)

    def shown(self, phone, lang="en", player=None):
        page = phone(address_of(self.path), player or self.viewer, locale=LOCALES[lang], **SMALL)
        page.wait_for_selector(".dock")
        return page


def my_turn(table):
    return 0 in asked(table)


def deal_over(table):
    return table.last_result is not None
