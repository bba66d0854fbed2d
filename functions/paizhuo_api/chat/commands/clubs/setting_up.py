"""`our club`, `house rules`, `club name` and `club zone`."""

from paizhuo.games import GAME_IDS, NORMAL
from paizhuo.notation.phrases import counted, labelled, lines, listed, phrase
from paizhuo.reading import read
from paizhuo.refusal import Refusal
from paizhuo.text import Text
from paizhuo_api.chat.commands.clubs.scores import LINES, RESULTS, STANDINGS
from paizhuo_api.chat.commands.clubs.which_club import club_to_change, club_to_show
from paizhuo_api.chat.commands.quiet_hours import zone_meant
from paizhuo_api.chat.commands.speaker import Effect, Speaker
from paizhuo_api.chat.delivery.link_lines import club_line
from paizhuo_api.chat.reading.club_words import CLEARING
from paizhuo_api.chat.reading.new_table import find_game, read_table
from paizhuo_api.chat.reading.places import zone_name
from paizhuo_api.chat.wording import club as wording
from paizhuo_api.chat.wording.names import called, shown
from paizhuo_api.chat.wording.notes import Choice
from paizhuo_api.service.accounts.players import names_of
from paizhuo_api.service.clubs.founding import NewClub, NewHouseRules, save_rules
from paizhuo_api.service.tables.listings import listed_tables

_CLUB = Text("our club", "俱乐部")
_HOUSE_RULES = Text("house rules", "群规")
_HOW_TO_SAVE = Text(
    "Save a game’s as you would open it: “house rules shengji 3 decks clock=10m”. "
    "“house rules shengji reset” clears them.",
    "写法和开桌一样，如“群规 升级 三副牌 限时10分钟”；“群规 升级 清除”可以恢复默认。",
)
_MORE = Text(
    "More: “members”, “club name NAME”, “club zone CITY”. "
    "For rating charts and a spreadsheet, send me “link” in private.",
    "还可以发送“成员列表”、“俱乐部改名 名字”、“俱乐部时区 北京”。"
    "想看等级分走势或导出表格，私聊我发送“网页”。",
)


def overview(speaker: Speaker) -> Effect:
    ctx, address = speaker.ctx, speaker.ctx.settings.public_url
    club = club_to_show(speaker, speaker.command.rest, _CLUB)
    admins = listed(sorted(map(called, names_of(ctx, club.admins).values())))
    tables, _ = listed_tables(ctx, club.key.partition, "live", None)
    tables.sort(key=lambda table: table.status != "waiting")
    way_in = phrase(
        "Friends from elsewhere join with “join club {code}”",
        "群外的朋友发送“加入俱乐部 {code}”即可加入",
        code=club.code,
    )
    text = [
        wording.heading(club, counted(club.size, "member", "名成员"), zone_name(club.time_zone)),
        labelled(Text("Admins", "管理员"), admins) if club.admins else None,
        wording.house_rules(club, [each for each in GAME_IDS if each in club.rules]) if club.rules else None,
        *map(wording.table_line, tables[:LINES]),
        _MORE,
        phrase("{how}, or on the page:", "{how}，也可以用网页：", how=way_in) if address else way_in,
        club_line(address, club.code) if address else None,
    ]
    choices = [Choice(each, each) for each in (STANDINGS, RESULTS, _HOUSE_RULES)]
    return Effect([speaker.here(lines(text), choices=choices)])


def house_rules(speaker: Speaker) -> Effect:
    typed = speaker.command.rest
    named, is_clearing = find_game(CLEARING.sub("", typed)), bool(CLEARING.search(typed))
    if not (named and named.game_id and (named.options or is_clearing)):
        if typed and speaker.room and not (named and named.game_id):
            raise Refusal("unknown_game", *lines([Text("Which game?", "哪个游戏？"), _HOW_TO_SAVE]))
        return _show_rules(speaker, named.game_id if named else None)
    asked = read_table(named.game_id, named.options)
    clock = asked.clock if "clock" in asked.model_fields_set else None
    rules = NewHouseRules(options=asked.options, clock=clock, quick_play=asked.orders.easy, hints=asked.hints)
    club = club_to_change(speaker)
    save_rules(club, {named.game_id: None if is_clearing else rules})
    text = [
        phrase("{who} has set the house rules.", "{who} 设置了群规。", who=called(speaker.player.name)),
        wording.house_rules(club, [named.game_id]),
        Text(
            "New tables start from them, and take any option typed after.",
            "之后开的桌都按这个来，开桌时另写的选项优先。",
        ),
        None
        if asked.bot_level == NORMAL
        else Text("Ask for experts at each table.", "高手机器人要每桌单独要。"),
    ]
    return Effect([speaker.here(lines(text))], also=[club.put()])


def _show_rules(speaker: Speaker, game_id: str | None) -> Effect:
    if speaker.room and speaker.club is None:
        return Effect(
            [speaker.here(lines([Text("No house rules are saved.", "还没有设置群规。"), _HOW_TO_SAVE]))]
        )
    club = club_to_show(speaker, speaker.command.rest, _HOUSE_RULES)
    told = wording.house_rules(club, [game_id] if game_id else GAME_IDS)
    return Effect([speaker.here(lines([wording.heading(club, _HOUSE_RULES), told, _HOW_TO_SAVE]))])


def is_rules_chatter(speaker: Speaker) -> bool:
    """群规 is also a group's rules of conduct, and `house rules wushik is fun` saves nothing."""
    if not speaker.may_be_chatting:
        return False
    if not speaker.command.rest:
        return speaker.club is None
    named = find_game(CLEARING.sub("", speaker.command.rest))
    return not (named and named.is_certain)


def rename(speaker: Speaker) -> Effect:
    if not speaker.command.rest:
        raise Refusal(
            "invalid_name", "Add the name: “club name Tea house”.", "请写上名字，如“俱乐部改名 老友茶馆”。"
        )
    name, club = read(NewClub, {"name": speaker.command.rest}).name, club_to_change(speaker)
    club.name = name
    text = phrase("The club is now called {name}.", "俱乐部已改名为 {name}。", name=shown(name))
    return Effect([speaker.here(text)], also=[club.put()])


def zone(speaker: Speaker) -> Effect:
    typed = speaker.command.rest
    wanted, club = typed and zone_meant(typed, Text("club zone", "俱乐部时区")), club_to_change(speaker)
    club.time_zone = wanted or club.time_zone
    en, zh = "The club’s days and months follow {zone}.", "俱乐部的日期和月榜按 {zone} 算。"
    return Effect(
        [speaker.here(phrase(en, zh, zone=zone_name(club.time_zone)))], also=[club.put()] if wanted else []
    )
