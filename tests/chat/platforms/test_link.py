"""A sign-in link arrives whole and tappable on every platform, and a room's commands work there."""

import re

from paizhuo_api.chat.delivery.link_lines import LINK_LINE
from tests.chat.platforms.group import BO, MEI, private, public, text_of
from tests.support.accounts import everything_in


def test_a_link_reaches_its_player_alone_and_no_store(group, api, store):
    group.whisper(MEI, "help")
    group.start()
    group.mock.deliver(group.mock.typed(MEI, "link", True))
    waiting = repr(everything_in(store))
    group.wait(0)
    [shown] = [each for each in group.mock.shown if "/#/link/" in each.text]
    assert shown.reader == MEI.id
    link = LINK_LINE.search(shown.text)
    assert link["secret"] not in waiting
    code = re.search("/link/([0-9a-f]+)", link[0])[1]
    assert api.post("/v1/links/open", {"code": code, "device": "d" * 32})["name"] == "Mei"


def test_a_deals_link_reaches_the_room_whole(group, api):
    group.whisper(MEI, "help")
    for text in "new wushik", "bots", "autoplay":
        group.say(MEI, text)
    group.wait(60)
    code = re.search(r"https?://\S+/#/shared/([0-9a-f]+)", text_of(public(group.say(MEI, "/replay"))))[1]
    assert api.get(f"/v1/replays/{code}")["seats"][0]["name"] == "Mei"


def test_the_menu_s_commands_for_a_room_work(group):
    group.whisper(BO, "help")
    group.say(MEI, "new wushik")
    assert "3. 阿波" in text_of(public(group.say(BO, "/seat with Mei")))
    assert "quiet mode" in text_of(public(group.say(BO, "/mode quiet")))
    assert "23:00" in text_of(private(group.say(BO, "/quiet 11pm-7am New York"), BO))
