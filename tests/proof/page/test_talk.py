"""Talk on the page: text, phrases and voice notes, live and by polling."""

import re

import pytest
from playwright.sync_api import expect

from paizhuo_api.service.talk.removal import remove_message
from tests.proof.page.test_accessibility import serious_faults
from tests.support.client import seated
from tests.talk.kit import RECORDING, finish, recording, say, strangers, texts, unread
from tests.web.browser import address_of, button, overflow, tap

SMALL = {"viewport": {"width": 360, "height": 640}}
NOTE_PLAYING = """{
  const { play } = HTMLMediaElement.prototype;
  HTMLMediaElement.prototype.play = function () {
    this.addEventListener("ended", () => (window.secondsPlayed = this.currentTime));
    return play.call(this);
  };
}"""


def open_talk(page):
    page.tap("[data-key=talk]")
    expect(page.get_by_role("dialog")).to_be_visible()
    return page


def bubbles(page):
    return page.locator(".bubble:not(.unsent)")


def type_in(page, text):
    page.get_by_role("textbox", name="Message").fill(text)
    page.keyboard.press("Enter")


def with_script(script):
    return lambda page: page.add_init_script(script)


def record_a_second(page):
    tap(page, "Record a voice note")
    expect(button(page, "Stop recording")).to_contain_text("1 / 15")


@pytest.mark.parametrize("media_type", ["audio/webm", "audio/mp4"])
def test_a_voice_note_goes_from_one_microphone_to_another_player(phone, remote, media_type):
    path, (mei, bo) = seated(remote, 2, bots=2)
    only = with_script(f"MediaRecorder.isTypeSupported = (type) => type.startsWith('{media_type}')")
    speaking = open_talk(phone(address_of(path), mei, only, permissions=["microphone"], **SMALL))
    hearing = phone(address_of(path), bo, with_script(NOTE_PLAYING), **SMALL)
    record_a_second(speaking)
    button(speaking, "Send").dblclick()
    expect(hearing.locator(".speech .unread")).to_contain_text("1")
    [message] = bo.get(f"{path}/talk")["messages"]
    assert message["voice"]["media_type"] == media_type
    open_talk(hearing).tap(".voice-note")
    hearing.wait_for_function("() => window.secondsPlayed > 0.5")
    assert hearing.evaluate("secondsPlayed") == pytest.approx(message["voice"]["seconds"], abs=0.3)
    expect(hearing.locator(".voice-note")).to_have_attribute("aria-pressed", "false")


def test_a_recording_stops_at_the_limit_and_waits_even_if_its_sheet_is_closed(phone, remote):
    path, (mei, _) = seated(remote, 2)
    page = open_talk(phone(address_of(path), mei, permissions=["microphone"]))
    tap(page, "Record a voice note")
    expect(page.locator(".composer .voice-note")).to_have_text("15″", timeout=20_000)
    tap(page, "Close")
    assert texts(mei, path) == []
    tap(open_talk(page), "Send")
    expect(bubbles(page)).to_have_count(1)


def test_a_browser_that_ignores_the_bit_rate_makes_a_shorter_note(phone, remote):
    path, (mei, _) = seated(remote, 2)
    lavish = """MediaRecorder = class extends MediaRecorder {
      constructor(stream, { mimeType }) {
        super(stream, { mimeType, audioBitsPerSecond: 384000, audioBitrateMode: "constant" });
      }
    }"""
    page = open_talk(phone(address_of(path), mei, with_script(lavish), permissions=["microphone"]))
    tap(page, "Record a voice note")
    expect(page.locator(".composer .voice-note")).to_have_text(re.compile("^[1-7]″"))
    tap(page, "Send")
    expect(bubbles(page)).to_have_count(1)


def test_a_refused_microphone_is_explained(phone, remote):
    path, (mei, _) = seated(remote, 2)
    page = open_talk(phone(address_of(path), mei, permissions=[]))
    tap(page, "Record a voice note")
    expect(page.get_by_role("alert")).to_contain_text("The microphone is not allowed")
    type_in(page, "typed instead")
    expect(bubbles(page)).to_have_text(["typed instead"])


def test_aac_plays_and_a_note_that_cannot_be_played_can_be_saved(phone, remote):
    path, (mei, bo) = seated(remote, 2)
    bo.post(f"{path}/talk/voice", recording("fragments.m4a"))
    bo.post(f"{path}/talk/voice", RECORDING)
    page = open_talk(phone(address_of(path), mei, with_script(NOTE_PLAYING)))
    page.route("**/talk/2/voice", lambda route: route.fulfill(body=b"no codec", content_type="audio/webm"))
    page.locator(".voice-note").last.tap()
    expect(page.get_by_role("link", name="Save it")).to_have_attribute("download", "voice.webm")
    if page.evaluate("new Audio().canPlayType('audio/mp4;codecs=mp4a.40.2')"):
        page.tap(".voice-note")
        page.wait_for_function("() => window.secondsPlayed > 1.9")


def test_talk_shows_in_the_inbox_stays_text_and_is_read_by_opening_it(phone, remote):
    path, (mei, bo) = seated(remote, 2, bots=2)
    page = phone("/", mei, locale="zh-CN", **SMALL)
    expect(page.locator(".entry")).to_be_visible()
    markup = "<img src=x onerror=alert(1)>" + "w" * 200
    say(bo, path, markup)
    bo.post(f"{path}/talk", {"phrase": "hello"})
    expect(page.locator(".entry")).to_contain_text("2 条新消息")
    page.tap(".entry")
    expect(page.locator(".glimpse")).to_have_text("Player 1 大家好")
    expect(bubbles(open_talk(page))).to_have_text([markup, "大家好"])
    expect(page.locator(".speech .unread")).to_have_count(0)
    assert unread(mei) == 0
    assert page.locator(".messages").evaluate("list => list.scrollWidth <= list.clientWidth")


def test_talk_at_an_ended_table_reaches_the_inbox(phone, remote):
    path, (mei, bo) = seated(remote, 2, bots=2)
    finish(path, [mei, bo])
    page = phone("/", mei)
    expect(page.locator(".entry")).to_be_visible()
    page.wait_for_timeout(500)
    say(bo, path, "good game")
    expect(page.locator(".entry")).to_contain_text("1 new message")


def test_a_visit_from_the_inbox_to_a_silent_table_fetches_no_talk(phone, remote):
    path, (mei, bo) = seated(remote, 2, bots=2)
    asked = []
    page = phone("/", mei, lambda page: page.on("request", lambda request: asked.append(request.url)))
    page.tap(".entry")
    expect(page.locator("[data-key=talk]")).to_be_visible()
    page.wait_for_timeout(1000)
    assert [each for each in asked if "/talk" in each] == []
    say(bo, path, "hello")
    expect(page.locator(".glimpse")).to_contain_text("hello")


def test_without_a_socket_it_is_polled_and_a_lost_answer_doubles_nothing(phone, remote):
    path, (mei, bo) = seated(remote, 2)
    page = open_talk(phone(address_of(path), mei, lambda page: page.route("**/live", lambda it: it.abort())))
    say(bo, path, "polled")
    expect(bubbles(page)).to_have_text(["polled"])
    page.route("**/talk", lambda route: (route.fetch(), route.abort()), times=2)
    type_in(page, "once")
    expect(page.locator(".bubble")).to_have_text(["polled", "once"])
    expect(page.locator(".unsent")).to_have_count(0)
    assert texts(bo, path) == ["polled", "once"]


def test_what_could_not_be_sent_and_what_was_half_typed_are_kept(phone, remote):
    path, (mei, bo) = seated(remote, 2)
    page = open_talk(phone(address_of(path), mei))
    page.route("**/talk", lambda route: route.abort())
    type_in(page, "first")
    page.get_by_role("textbox", name="Message").fill("seco")
    expect(page.locator(".failed")).to_contain_text("Not sent", timeout=15_000)
    page.unroute("**/talk")
    tap(page, "Close")
    expect(open_talk(page).get_by_role("textbox", name="Message")).to_have_value("seco")
    tap(page, "Try again")
    expect(bubbles(page)).to_have_text(["first"])
    assert texts(bo, path) == ["first"]


def test_muting_removal_and_earlier_pages(phone, remote, ctx):
    path, (mei, bo, lan) = seated(remote, 3)
    for number in range(60):
        say(lan, path, str(number))
    say(bo, path, "noise")
    page = open_talk(phone(address_of(path), mei))
    expect(bubbles(page)).to_have_count(50)
    expect(bubbles(page).last).to_be_in_viewport()
    tap(page, "Show earlier")
    expect(bubbles(page)).to_have_count(61)
    tap(page, "Options for Player 1")
    page.get_by_role("switch", name=re.compile("^Mute")).tap()
    expect(bubbles(page)).to_have_count(60)
    remove_message(ctx, path.split("/")[-1], 1)
    expect(bubbles(page).first).to_have_text("1")
    page.get_by_role("switch", name=re.compile("^Mute")).tap()
    expect(bubbles(page).last).to_have_text("noise")
    bo.post(f"{path}/leave")
    expect(page.locator(".byline").last).to_contain_text("Player 1 (left)")


def test_strangers_begin_with_phrases(phone, remote):
    path, (mei, bo) = strangers(remote, 2)
    page = open_talk(phone(address_of(path), mei, **SMALL))
    expect(page.get_by_role("dialog").get_by_role("textbox")).to_have_count(0)
    assert overflow(page) == []
    button(page, "Good luck").dblclick()
    page.get_by_role("dialog").get_by_role("switch").tap()
    expect(page.get_by_role("dialog")).to_contain_text("Waiting for \u2068Stranger 1\u2069 to agree.")
    bo.patch(f"{path}/talk", {"agreed": True})
    type_in(page, "hello")
    expect(bubbles(page)).to_have_text(["Good luck", "hello"])


def test_a_spectator_and_a_player_among_bots_are_offered_none(phone, remote):
    path, (mei,) = seated(remote, 1, bots=3, public=True)
    for player in mei, remote.sign_up():
        page = phone(address_of(path), player)
        expect(button(page, "Table menu")).to_be_visible()
        expect(page.locator("[data-key=talk]")).to_have_count(0)


def test_axe_finds_nothing_serious(phone, remote):
    path, (mei, bo) = strangers(remote, 2)
    for player in mei, bo:
        player.patch(f"{path}/talk", {"agreed": True})
    for player in mei, bo:
        player.post(f"{path}/talk/voice", RECORDING)
    page = phone(address_of(path), mei, **SMALL)
    expect(page.locator(".glimpse")).to_be_visible()
    assert serious_faults(page) + serious_faults(open_talk(page)) == []
    tap(page, "Players")
    assert serious_faults(page) == []
