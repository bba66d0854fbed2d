"""A whole deal under any house rules, sentence by sentence from docs/rules/, with no spilling.

Like the tricks in brute_force.py, it shares nothing with the engine.
"""

from collections import Counter

from tests.games.shengji.brute_force import JOKERS, RANKS, Book, less, plays_from

WEAKEST_FIRST = {
    1: ["1 level", "2 level"],
    2: ["1 level", "2 level", "2 BJ", "2 RJ"],
    3: ["1 level", "2 level", "2 BJ|2 RJ", "3 level", "3 BJ|3 RJ"],
    4: ["1 level", "2 level", "3 level", "4 level"],
}
FRIENDS = {3: 0, 4: 1, 5: 1, 6: 2, 7: 2, 8: 3}


def points_in(cards):
    return sum({"5": 5, "T": 10, "K": 10}.get(card[1], 0) for card in cards)


class BookDeal:
    """`asked` are the seats that must act, and `does` says what. Only legal moves are given to it."""

    def __init__(self, options, position):
        self.options, self.position, self.seats = options, position, range(options["players"])
        self.hands, self.kitty = list(map(list, position["hands"])), list(position["kitty"])
        self.dealer, self.level = position["dealer"], position["levels"][position["dealer"] or 0]
        self.trump, self.standing, self.turned, self.burier = None, None, [], None
        self.points, self.failed, self.calls, self.trick = list(position["points"]), [], [], []
        self.counted, self.result = Counter(), None
        self.knows = [[] for _ in self.seats]
        """By seat, the kitties that it has taken or buried."""
        if position["phase"] == "declare":
            self.does, self.asked, self.answers = "declare", list(self.seats), {}
        else:
            self.trump = position["trump"]
            self.begin()

    @property
    def book(self):
        chosen = self.options
        return Book(
            chosen["decks"],
            chosen["colours"],
            self.level,
            self.trump or "none",
            chosen["permanent_twos"],
            chosen["protect_groups"],
        )

    def after(self, seat):
        return [(seat + later) % len(self.seats) for later in range(1, len(self.seats) + 1)]

    def ranks(self):
        every = WEAKEST_FIRST[self.options["decks"]]
        return [rank.split("|") for rank in every if self.options["joker_bids"] or "level" in rank]

    def strength(self, cards):
        if len(self.book.groups(cards)) != 1:
            return 0
        what = cards[0] if cards[0] in JOKERS else "level" if cards[0][1] == self.level else "other"
        return next((n for n, rank in enumerate(self.ranks(), 1) if f"{len(cards)} {what}" in rank), 0)

    def choices(self, seat):
        """Every legal choice of cards, sorted. A pass is no cards."""
        hand, book = self.hands[seat], self.book
        if self.does == "bury":
            return plays_from(sorted(hand), len(self.kitty))
        if self.does == "play" and self.trick:
            return [tuple(sorted(play)) for play in book.legal_follows(self.trick[0][1], hand)]
        some = [cards for count in range(1, len(hand) + 1) for cards in plays_from(sorted(hand), count)]
        if self.does == "play":
            leads = [cards for cards in some if len(set(map(book.suit, cards))) == 1]
            return [cards for cards in leads if self.options["throws"] or len(book.parts(cards)) == 1]
        if self.does == "theft":
            to_beat = self.strength(self.standing) if self.standing else 0
            return [(), *(cards for cards in some if len(cards) >= 2 and self.strength(cards) > to_beat)]
        return [(), *filter(self.strength, some)]

    def answer(self, seat, cards):
        self.asked.remove(seat)
        if cards:
            self.answers[seat] = cards
        if not self.asked:
            self.close_declaring() if self.does == "declare" else self.close_theft()

    def strongest(self):
        most = max(map(self.strength, self.answers.values()))
        return [seat for seat, cards in self.answers.items() if self.strength(cards) == most]

    def show(self, seat):
        self.standing = self.answers[seat]
        self.trump = "none" if self.standing[0] in JOKERS else self.book.printed(self.standing[0])

    def moment(self, seat):
        """When in the dealing the seat could first have shown its declaration."""
        cards, identity = self.answers[seat], self.book.identity
        draws = [n for n, card in enumerate(self.hands[seat]) if identity(card) == identity(cards[0])]
        return draws[len(cards) - 1] * len(self.seats) + (seat - self.position["first"]) % len(self.seats)

    def close_declaring(self):
        winner = self.position["first"]
        if self.answers:
            winner = min(self.strongest(), key=self.moment)
            self.show(winner)
        else:
            self.trump = "S" if self.options["decks"] == 4 else "none"
            for card in self.kitty if self.options["all_pass"] == "kitty" else ():
                self.turned.append(card)
                if card not in JOKERS:
                    self.trump = self.book.printed(card)
                    break
        self.dealer = winner if self.dealer is None else self.dealer
        self.begin()

    def begin(self):
        partners = [seat for seat in self.after(self.dealer)[:-1] if seat % 2 == self.dealer % 2]
        self.side = [self.dealer] if self.options["friends"] else [self.dealer, *partners]
        self.take_kitty(self.dealer) if self.kitty else self.call_or_lead()

    def take_kitty(self, seat):
        self.hands[seat] += self.kitty
        self.knows[seat].append(sorted(self.kitty))
        self.does, self.asked, self.burier = "bury", [seat], seat

    def bury(self, seat, cards):
        self.hands[seat], self.kitty = less(self.hands[seat], cards), list(cards)
        self.knows[seat].append(sorted(cards))
        unbeatable = self.standing and self.strength(self.standing) == len(self.ranks())
        if self.options["kitty_theft"] and not unbeatable:
            self.does, self.asked, self.answers = "theft", sorted(set(self.seats) - {seat}), {}
        else:
            self.call_or_lead()

    def close_theft(self):
        if not self.answers:
            return self.call_or_lead()
        thief = next(seat for seat in self.after(self.burier) if seat in self.strongest())
        self.show(thief)
        return self.take_kitty(thief)

    def call_or_lead(self):
        self.wanted = FRIENDS[len(self.seats)] if self.options["friends"] else 0
        self.does, self.asked = "call" if self.wanted else "play", [self.dealer]

    def call(self, calls):
        self.calls, self.does = calls, "play"

    def play(self, seat, cards):
        if not self.trick:
            thrown, others = cards, [hand for n, hand in enumerate(self.hands) if n != seat]
            cards = self.book.lead_played(list(thrown), others)
            self.failed += [seat] * (len(cards) < len(thrown))
        self.hands[seat] = less(self.hands[seat], cards)
        self.trick.append((seat, list(cards)))
        if not (self.options["skip_own_copies"] and seat in self.side):
            for card in cards:
                self.counted[card] += 1
                if (card, self.counted[card]) in self.calls and seat not in self.side:
                    self.side.append(seat)
        self.asked = self.after(seat)[:1]
        if len(self.trick) == len(self.seats):
            winner, won_with = self.trick[self.book.winner([cards for _, cards in self.trick])]
            self.points[winner] += sum(points_in(cards) for _, cards in self.trick)
            if not self.hands[winner]:
                self.score(winner, won_with)
            self.trick, self.asked = [], [] if self.result else [winner]

    def extra(self, attackers_won):
        lead = self.trick[0][1]
        if self.options["decks"] == 4:
            lost = sum(points_in(cards) for seat, cards in self.trick if (seat in self.side) == attackers_won)
            return lost * len(lead) * (1 if attackers_won else -1)
        n = len(self.book.parts(lead)[0][2])
        times = {"power": min(2**n, 64), "double": 2 * n, "flat": 2}[self.options["kitty_multiplier"]]
        return points_in(self.kitty) * times * attackers_won

    def score(self, winner, won_with):
        chosen, attackers = self.options, [seat for seat in self.seats if seat not in self.side]
        points = sum(self.points[seat] for seat in attackers) + self.extra(winner in attackers)
        for seat in self.failed:
            points += -chosen["throw_penalty"] if seat in attackers else chosen["throw_penalty"]
        step, levels = chosen["step"] or 20 * chosen["decks"], list(self.position["levels"])
        if points < 2 * step:
            winners, rise = self.side, 3 if points <= 0 else 2 if points < step else 1
            weights = Counter(self.side[n % len(self.side)] for n in range(len(attackers)))
        else:
            winners, rise = attackers, (points - 2 * step) // step + (chosen["decks"] == 4)
            weights = Counter(attackers)
            all_jacks = set(won_with) <= {"SJ", "HJ", "DJ", "CJ"}
            if chosen["jack_hook"] and self.level == "J" and winner in attackers and all_jacks:
                levels = ["2" if seat in self.side else level for seat, level in enumerate(levels)]
        for seat in winners:
            levels[seat] = self.risen(levels[seat], rise * weights[seat], seat in self.side)
        self.result = {
            "attacker_points": points,
            "levels": levels,
            "next_dealer": next(seat for seat in self.after(self.dealer) if seat in winners),
            "match_winners": [seat for seat in self.seats if levels[seat] == "A"],
        }

    def risen(self, level, by, may_leave):
        for _ in range(by):
            if level == "A" or (level in self.options["must_play"] and not may_leave):
                break
            level, may_leave = RANKS[RANKS.index(level) + 1], False
        return level
