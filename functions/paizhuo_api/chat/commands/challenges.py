"""`challenge`, `take the challenge`, `challenge ranking` and `daily challenge`."""

from paizhuo.games import load_game
from paizhuo.notation.phrases import lines, phrase
from paizhuo.refusal import NotNow, Refusal
from paizhuo.table import answers
from paizhuo.table.orders import Orders
from paizhuo.text import Text
from paizhuo_api.chat.commands.help import which_game
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.delivery.link_lines import challenge_line
from paizhuo_api.chat.reading.daily_words import read_daily
from paizhuo_api.chat.reading.hours import means_off
from paizhuo_api.chat.reading.new_table import any_game_name, read_table
from paizhuo_api.chat.reading.places import zone_name
from paizhuo_api.chat.rooms import club_for_room
from paizhuo_api.chat.wording import challenge as wording
from paizhuo_api.chat.wording.names import called
from paizhuo_api.chat.wording.private import hand_and_prompt, prompt_choices
from paizhuo_api.service.accounts.apps import app_caller
from paizhuo_api.service.accounts.players import names_of, player_partition
from paizhuo_api.service.challenges.daily import Daily, daily_as_asked, daily_key
from paizhuo_api.service.challenges.entering import (
    NewChallenge,
    challenge_for,
    entry_edit,
    new_challenge,
    opening_edit,
)
from paizhuo_api.service.challenges.items import Challenge, load_challenge
from paizhuo_api.service.challenges.ranking import Ranking, Viewer, viewer_of
from paizhuo_api.service.challenges.views import ChallengeSummary, list_challenges
from paizhuo_api.service.clubs import club_partition
from paizhuo_api.service.clubs.admission import club_ids_of, enrolment
from paizhuo_api.service.clubs.club_items import check_admin
from paizhuo_api.service.limits.guesses import guess
from paizhuo_api.store.interface import Delete

MOST_CLUBS_SEARCHED = 5

_HAVE_PLAYED = Text(
    "You have had your one go at this challenge. Type “challenge ranking” to see where it stands.",
    "这场同牌赛你已经打过了，每人只能打一次。发送“挑战排名”可以看排名。",
)


def open_one(speaker: Speaker) -> Effect:
    ctx, command, host = speaker.ctx, speaker.command, speaker.player
    if command.game_id is None:
        raise which_game(command)
    club = club_for_room(ctx, speaker.app_id, speaker.room, host) if speaker.room else None
    usual, fixed = (
        club.rules_for(command.game_id).options if club else {},
        load_game(command.game_id).one_deal,
    )
    typed = read_table(command.game_id, command.rest, {key: usual[key] for key in usual if key not in fixed})
    # The clock, a day unless it is typed, is how long the challenge stays open.
    asked = NewChallenge(game=typed.game, options=typed.options, open_seconds=typed.clock.turn_seconds)
    challenge = new_challenge(ctx, asked, club, host)
    challenge.told_in_reply = True
    # A room's members are this app's users, and the page would sign them up afresh.
    address = "" if speaker.room else ctx.settings.public_url
    link = challenge_line(address, challenge.code) if address else None
    text = lines([wording.opening(challenge, ctx.now(), in_room=club is not None), link])
    return Effect(
        [speaker.here(text, choices=[wording.accepting(challenge)])], opening_edit(ctx, challenge, host)
    )


def accept(speaker: Speaker) -> Effect:
    challenge = _named(speaker) or _newest(speaker, _to_play(speaker))
    edit = entry_edit(speaker.ctx, challenge, speaker.player)
    if not edit.table.live:
        return Effect([speaker.privately(_HAVE_PLAYED, choices=[wording.asking_for_ranking(challenge)])])
    if not edit.also:  # It was theirs already.
        table, seat = edit.table, challenge.deal.seat
        return Effect([speaker.privately(hand_and_prompt(table, seat), table, prompt_choices(table, seat))])
    answers.change_orders(edit.table, challenge.deal.seat, Orders(forced=True), edit.now)
    effect = speaker.tell(None, edit)
    taken = phrase(
        "{who} takes the challenge, and plays it in private.",
        "{who} 应战了，在私聊里打。",
        who=called(speaker.player.name),
    )
    return effect._replace(notes=[*effect.notes, speaker.here(taken)]) if speaker.room else effect


def show_ranking(speaker: Speaker) -> Effect:
    """Scores reach a room only after the close. Before that, a finisher is sent them in private."""
    ctx = speaker.ctx
    challenge = _named(speaker) or _newest(speaker, _known(speaker))
    is_ours = speaker.club is not None and speaker.club.id == challenge.club_id
    ranking = Ranking(ctx, challenge) if is_ours else viewer_of(ctx, challenge.id, speaker.id).ranking
    own = next((entry for entry in ranking.entries if entry.player_id == speaker.id), None)
    say = speaker.here if is_ours else speaker.privately
    listed = [
        *ranking.best_first()[: wording.LINES],
        *[e for e in ranking.entries if e.score is not None][: wording.LINES],
    ]
    names = names_of(ctx, {entry.player_id for entry in listed if entry.player_id})
    if ranking.is_closed:
        return Effect([say(wording.standings(ranking, names))])
    so_far = say(wording.progress(ranking, names, ctx.now()), choices=[wording.accepting(ranking.challenge)])
    if not Viewer(ranking, own).sees_results:
        return Effect([so_far])
    scores = speaker.privately(wording.standings(ranking, names))
    return Effect([so_far, scores] if is_ours else [scores])


def daily(speaker: Speaker) -> Effect:
    ctx, typed = speaker.ctx, speaker.command.rest
    if speaker.room is None:
        raise Refusal(
            "room_only",
            "Set a daily challenge in its group, or on the club’s page.",
            "每日同牌赛请在群里设置，或者到俱乐部的网页上设置。",
        )
    if not typed:
        return Effect(
            [speaker.here(_settings(Daily.find(ctx, daily_key(speaker.club.id)) if speaker.club else None))]
        )
    club = club_for_room(ctx, speaker.app_id, speaker.room, speaker.player)
    # In a room that has had no table, whoever comes first is the admin.
    enrolled = enrolment(ctx, club, speaker.player)
    check_admin(club, speaker.id)
    if means_off(typed):
        stopped = Text("The daily challenge has stopped.", "每日同牌赛已停止。")
        return Effect([speaker.here(stopped)], also=[Delete(daily_key(club.id))])
    zone = next((each for each in (club.time_zone, speaker.player.time_zone) if each != "UTC"), None)
    chosen = daily_as_asked(ctx, club, read_daily(typed, zone))
    return Effect([speaker.here(_settings(chosen))], also=[*enrolled, chosen.put(chosen.opens_at)])


def is_accepting_chatter(speaker: Speaker) -> bool:
    """Where nothing is open, 应战 answers a friend's boast."""
    is_bare = speaker.may_be_chatting and not speaker.command.rest
    return is_bare and all(each["closed"] for each in _known(speaker))


def is_daily_chatter(speaker: Speaker) -> bool:
    """Other games have daily challenges too."""
    typed = speaker.command.rest
    return speaker.may_be_chatting and bool(typed) and not (means_off(typed) or any_game_name().search(typed))


def _settings(daily: Daily | None) -> Text:
    return wording.daily_settings(daily, zone_name(daily.time_zone) if daily else None)


def _named(speaker: Speaker) -> Challenge | None:
    caller, code = app_caller(speaker.app_id, speaker.incoming.user.id), speaker.command.rest
    return guess(speaker.ctx, caller, challenge_for, code[:64]) if code else None


def _known(speaker: Speaker) -> list[ChallengeSummary]:
    """Newest first: the room's, or in private the speaker's own and their clubs'."""
    if speaker.room:
        partitions = [club_partition(speaker.club.id)] if speaker.club else []
    else:
        clubs = club_ids_of(speaker.ctx, speaker.id)[:MOST_CLUBS_SEARCHED]
        partitions = [player_partition(speaker.id), *map(club_partition, clubs)]
    pages = (list_challenges(speaker.ctx, each, speaker.id, None) for each in partitions)
    return sorted(
        (each for page in pages for each in page["challenges"]), key=lambda c: c["id"], reverse=True
    )


def _to_play(speaker: Speaker) -> list[ChallengeSummary]:
    """One that is begun comes first, and one that has been played last."""
    order = ["playing", None, "finished", "unfinished"]
    still_open = (each for each in _known(speaker) if not each["closed"])
    return sorted(still_open, key=lambda each: order.index(each["progress"]))


def _newest(speaker: Speaker, found: list[ChallengeSummary]) -> Challenge:
    if not found:
        raise NotNow(
            "no_challenge",
            "No challenge is open here. Type “challenge” to open one.",
            "这里没有进行中的同牌赛。发送“挑战”可以开一场。",
        )
    return load_challenge(speaker.ctx, found[0]["id"])
