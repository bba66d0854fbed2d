"""Holds each club's standings against its tables, and its items against each other."""

from collections import Counter, defaultdict

from paizhuo.games import GAME_IDS
from paizhuo_api.service.accounts.players import player_key, player_partition
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.club_items import Club, ClubCode, ClubLink, Member, club_key, member_key
from paizhuo_api.service.clubs.ratings import NEWCOMER
from paizhuo_api.service.clubs.standing_items import ALL_TIME, Played, Result, Standing
from paizhuo_api.service.tables.listings import UNCOUNTED_SORT_KEY, Listing
from tests.simulation.people.routes import NEW_CLUB, STANDINGS

_TALLY = ("tables", "wins", "score")


def findings(world):
    yield from _strays(world)
    yield from _repeats(world)
    for key, item in list(world.items.items()):
        if key.partition.startswith("club#") and key.sort == "club":
            club = Club.from_item(item)
            for kind, what in () if club.deleting else ClubAudit(world, club).findings():
                yield kind, f"club {club.id}", what


def _strays(world):
    for key, item in world.items.items():
        kind, _, own_id = key.partition.partition("#")
        if kind == "club" and club_key(own_id) not in world.items:
            yield "left behind", key.partition, f"{key.sort} has no club"
        if key.sort == UNCOUNTED_SORT_KEY:
            yield "wrong standings", key.partition, "it was never counted"
        if key.sort.startswith("listed#live#") and not world.tables[Listing.from_item(item).table_id].live:
            yield "left behind", key.partition, "it lists a table that has ended"
        if key.sort.startswith("club#") or (kind, key.sort) == ("invite", "club"):
            leads_to = (ClubCode if kind == "invite" else ClubLink).from_item(item).club_id
            club = (stored := world.items.get(club_key(leads_to))) and Club.from_item(stored)
            if club is None or (kind == "invite" and club.code != own_id):
                yield "left behind", key.partition, f"{key.sort} leads to no club"
            elif kind == "player" and not club.deleting and member_key(leads_to, own_id) not in world.items:
                yield "left behind", key.partition, f"{key.sort} leads to a club that knows nothing of them"


def _repeats(world):
    made = Counter(
        version.cause
        for key, version in world.made.items()
        if key.sort == "club" and "club#" in key.partition
    )
    for request, number in made.items():
        if number > 1 and request.route == NEW_CLUB and not world.players[request.player_id].is_deleted:
            yield "doubled club", request.route, f"one request started {number}"


class ClubAudit:
    def __init__(self, world, club):
        self.world, self.club = world, club
        self.items = {
            key: item for key, item in world.items.items() if key.partition == club_partition(club.id)
        }
        self.members = {member.player_id: member for member in self._all(Member, "member#")}
        self.standings, self.results = self._all(Standing, "standing#"), self._all(Result, "result#")

    def _all(self, kind, prefix):
        return [kind.from_item(item) for key, item in self.items.items() if key.sort.startswith(prefix)]

    def findings(self):
        self.world.counts.update({"clubs": 1, "results counted": len(self.results)})
        yield from self._members()
        yield from self._tallies()
        yield from self._ratings()

    def _members(self):
        club, present = self.club, {each for each, member in self.members.items() if member.status == "in"}
        if club.size != len(present) or not {*club.admins} <= present or bool(club.admins) != bool(present):
            yield "wrong members", "its size or its admins do not agree with its members"
        for player_id in self.members:
            link = ClubLink(partition=player_partition(player_id), club_id=club.id)
            if not {link.key, player_key(player_id)} <= self.world.items.keys():
                yield "left behind", f"a deletion would not find its member {player_id}"
        stored = b" ".join(key.sort.encode() + item.body for key, item in self.items.items())
        for player_id in self.world.players.keys() - self.members.keys():
            if player_id.encode() in stored:
                yield "left behind", f"it names {player_id}, who is no member"

    def _tallies(self):
        true, finished = self._true_tallies()
        listed = Counter(result.table_id for result in self.results)
        if any(listed[table_id] != 1 for table_id in finished):
            yield "wrong standings", "a table has no result, or two"
        for is_all_time in True, False:
            sums = defaultdict(Counter)
            for each in (each for each in self.standings if (each.period == ALL_TIME) == is_all_time):
                sums[each.game, each.player_id].update({name: getattr(each, name) for name in _TALLY})
            if {whose: tally for whose, tally in sums.items() if tally["tables"]} != true:
                yield "wrong standings", "they are not the sum of its finished tables"
        places = {place.key for standing in self.standings for place in standing.places}
        if places != {key for key in self.items if key.sort.startswith("place#")}:
            yield "wrong standings", "their order is not that of their figures"
        yield from self._as_sent(true)

    def _true_tallies(self):
        """A member who was deleted and made afresh is held to what has happened since."""
        true, finished = defaultdict(Counter), set()
        for history in self.world.history.values():
            end = next((version for version in history if version.table.result), None)
            if end is None or end.table.club != self.club.id:
                continue
            final = end.table.result
            for number, seat in end.table.taken.items():
                who, score = seat.deserter or (seat.person and seat.person.id), final["scores"][number]
                if who in self.members and self.world.made[self.members[who].key].number <= end.number:
                    won = not seat.deserter and number in final["winners"]
                    score = min(score, 0) if seat.deserter else score
                    true[end.table.game_id, who].update(tables=1, wins=int(won), score=score)
                    finished.add(end.table.id)
        return dict(true), finished

    def _as_sent(self, true):
        """An app's user who was deleted and made afresh has no token left."""
        for admin in [each for each in self.club.admins if not self.world.players[each].is_deleted][:1]:
            for game in GAME_IDS:
                page = self.world.players[admin].ask(STANDINGS, path={"club_id": self.club.id}, game=game)
                sent = {
                    (game, row["player"]): Counter({name: row[name] for name in _TALLY})
                    for row in page.answer["standings"]
                    if row["tables"]
                }
                if sent != {
                    k: v for k, v in true.items() if k[0] == game and self.members[k[1]].status == "in"
                }:
                    yield "wrong standings", "those that are sent are not its members'"

    def _ratings(self):
        """A rating is where its changes have led, and so none was made twice or from a stale one."""
        moved = Counter()
        for result in self.results:
            moved.update({(result.game, seat.player_id): seat.rating_change or 0 for seat in result.seats})
        played = Counter((each.game, each.player_id) for each in self._all(Played, "played#"))
        for each in (each for each in self.standings if each.period == ALL_TIME):
            whose = each.game, each.player_id
            self.world.counts["seats rated"] += each.rated
            if (each.rating.shown, each.tables) != (NEWCOMER.shown + moved[whose], played[whose]):
                yield "wrong standings", f"{each.player_id}'s rating does not follow from their results"
